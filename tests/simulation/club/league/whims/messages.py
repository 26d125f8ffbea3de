"""What organizers and players write to each other, and whom it may reach."""

import re

from tests.simulation.club.league.checks.judging import Broken
from tests.simulation.club.league.league import Deed
from tests.simulation.club.league.whims.choosing import ALWAYS, STARTED, one_of, whim


def _mailed_about(club, words):
    club.rest()
    return [letter for letter in club.ledger.letters if words in letter.subject + letter.text]


def _some_group(club, season):
    """Return the fields that name a group, and the addresses of all who may be in it."""
    roster = club.site.read(club.organizer, f"leagues/{club.league}/roster")
    present = [each for each in roster if not each["left_at"]]
    entered = [each for each in season.entries if each["state"] in {"active", "invited"}]
    chosen = club.dice.sample(present, min(len(present), 2))
    groups = [
        ({}, present),
        ({"tournament": season.id}, entered),
        ({"members": [each["id"] for each in chosen]}, chosen),
    ]
    if season.stage in STARTED and (entry := one_of(club, season.playing)) and entry["division"]:
        rivals = [each for each in entered if each["division"] == entry["division"]]
        groups.append(({"tournament": season.id, "division": entry["division"]}, rivals))
    body, rows = club.dice.choice(groups)
    return body, {each["email"] for each in rows}


@whim(1.5, ALWAYS)
def write_an_announcement(club, season):
    club.rest()
    route, subject = f"leagues/{club.league}/announcements", f"News {len(club.ledger.notes)}."
    body, emails = _some_group(club, season)
    group = {club.owner_of(email) for email in emails if email}
    news = {"subject": subject, "text": "**Hello**"}
    club.send(
        Deed("tests an announcement", club.organizer, f"{route}/test", news | {"subject": "Hi"})
    )
    shown = club.send(Deed("previews it", club.organizer, f"{route}/preview", news | body))
    if not (sent := club.send(Deed("announces", club.organizer, route, news | body))):
        return True
    readers = [letter.person for letter in _mailed_about(club, subject)]
    if not shown["recipients"] == sent["recipients"] == len(readers) or set(readers) - group:
        raise Broken("an_announcement_reaches_its_group", f"{body}: {sent} went to {readers}.")
    outsiders = [each for each in club.reachable if each not in {*group, club.organizer}]
    outsider = one_of(club, [each for each in outsiders if club.site.account_of(each)])
    if body and outsider and subject in club.site.api(outsider, route, "get").text:
        raise Broken("an_announcement_reaches_its_group", f"{outsider.name} reads {subject}")
    return True


@whim(1, ALWAYS)
def write_to_the_organizers(club, season):
    text, person = f"Question {len(club.ledger.notes)}.", one_of(club, club.reachable)
    route = f"leagues/{club.league}/messages"
    if club.send(Deed("writes to the organizers", person, route, {"text": text})):
        readers = [letter.person for letter in _mailed_about(club, text)]
        if readers != [club.organizer]:
            raise Broken("a_message_reaches_the_organizers", f"{text} went to {readers}.")
    return True


@whim(1, STARTED)
def dispute_from_the_result_email(club, season):
    links = [
        (letter.person, found[0])
        for letter in club.ledger.letters
        if (found := re.search(r"/play/\S+/dispute/", letter.text))
    ]
    if not links:
        return None
    person, link = club.dice.choice(links)
    return Deed("disputes by link", person, link, {"reason": "I won"})
