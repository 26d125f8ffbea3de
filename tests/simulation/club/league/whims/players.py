"""What players do about their own place."""

from tests.simulation.club.league.league import Deed
from tests.simulation.club.league.whims.choosing import (
    ALWAYS,
    OPEN,
    RUNNING,
    STARTED,
    one_of,
    rather,
    whim,
)
from tests.simulation.club.times import DAY


def answer(club, season, person, *, accepts=True):
    """By the link in their mail, or else by REST."""
    if person is None:
        return None
    what = "accepts" if accepts else "declines"
    then = (lambda _: season.agree(person)) if accepts else lambda _: None
    letter = next(reversed(_invitations(season, person)), None)
    if letter and not (club.site.account_of(person) and club.chance(0.9)):
        body = {"name": person.name, "time_zone": "UTC"} | ({} if accepts else {"decline": "1"})
        return Deed(what, person, letter.link(), body, then)
    return Deed(what, person, season.route(what[:-1]), {}, then)


def _invitations(season, person):
    return [x for x in person.unread if x.kind == "invitation" and season.name in x.subject]


def _asked(club, season):
    """Whom an entry waits for, or has been offered to."""
    holders = {each["email"] for each in season.entries if each["state"] != "invited"}
    invited = [person for person in club.reachable if _invitations(season, person)]
    return rather(club, invited, lambda person: person.addresses[0] not in holders)


@whim(14, OPEN)
def accept_late(club, season):
    deed = answer(club, season, _asked(club, season))
    return deed and deed._replace(what="accepts late")


@whim(2, OPEN)
def decline(club, season):
    return answer(club, season, _asked(club, season), accepts=False)


@whim(3, OPEN, lambda season: season.shown["joining"] != "invited")
def join_by_link(club, season):
    person = one_of(club, club.reachable) if club.chance(0.4) else club.new_player()
    link = club.site.read(club.organizer, season.route("join-link"))["link"] or "/none/"
    body = {"token": link.split("/")[-2]}
    route = season.route("join")
    return Deed("joins by link", person, route, body, lambda _: season.agree(person))


def withdrawal(club, season, what, person, entry):
    def then(shown):
        if shown["state"] == "withdrawn":
            season.willing.discard(club.owner_of(shown["email"]))

    body = {"now": (now := club.chance(0.5))}
    return Deed(what + " now" * now, person, f"entries/{entry['id']}/withdraw", body, then)


@whim(3, OPEN)
def withdraw(club, season):
    if entry := one_of(club, season.playing):
        return withdrawal(club, season, "withdraws", club.owner_of(entry["email"]), entry)
    return None


def leave_all(club, person):
    """A season that has closed keeps their entry, should they come back to the league."""
    club.leavers.add(person)
    for season in club.seasons:
        if season.stage in OPEN:
            season.willing.discard(person)


@whim(1.2, ALWAYS)
def leave_the_league(club, season):
    person, body = one_of(club, club.reachable), {"now": club.chance(0.5)}
    route = f"leagues/{club.league}/leave"
    return Deed("leaves the league", person, route, body, lambda _: leave_all(club, person))


@whim(0.8, ALWAYS)
def delete_the_account(club, season):
    person = one_of(club, [each for each in club.reachable if each is not club.organizer])

    def then(_):
        club.gone.add(person)
        person.unread.clear()
        leave_all(club, person)

    return Deed("deletes their account", person, "me/delete", {"sure": True}, then)


@whim(1, RUNNING)
def go_on_holiday(club, season):
    body = {"last_day": club.now.date() + club.dice.randint(1, 6) * DAY}
    person = one_of(club, club.reachable)
    return Deed(
        "goes on holiday", person, "me/holidays", body, lambda _: club.travellers.add(person)
    )


@whim(2, STARTED)
def dispute(club, season):
    if not (table := rather(club, season.tables, lambda table: table["result"])):
        return None
    entry = club.dice.choice([each for each in season.entries if each["id"] in table["entries"]])
    route = f"tables/{table['id']}/dispute"
    return Deed("disputes", club.owner_of(entry["email"]), route, {"reason": "I won"})
