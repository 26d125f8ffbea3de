"""What players do beside moving."""

from datetime import UTC, datetime, time

from django.contrib.messages import get_messages

from tests.simulation.club import seasons
from tests.simulation.club.actions.choosing import now_and_then
from tests.simulation.club.ledger import Grant, Remark, Stretch
from tests.simulation.club.times import DAY, HOUR
from tests.support.pushing import Browser


def _someone(club):
    return club.dice.choice(
        [p for p in club.players if club.site.account_of(p)] or [club.organizer]
    )


@now_and_then(times=0.7)
def invite_friends(club):
    host, rules = _someone(club), seasons.some_rules(club)
    others = [person for person in club.players if person is not host]
    guests = club.dice.sample(others, club.dice.choice([1, 1, 1, 2]))
    emails = [person.addresses[0] for person in (host, *guests)]
    game = club.site.api(host, "games", players=emails, **rules.as_settings()).json()["id"]
    club.ledger.friendly[game] = rules
    club.note("proposes a game", str(rules.as_settings()), person=host, game=game)


def consider_invitation(club, person, letter):
    if letter.subject.startswith("Reminder"):
        if club.chance(0.5):
            club.once_up(_accept_by_page, club, person, letter)
    elif club.chance(0.07):
        late = club.dice.uniform(12, 18) * DAY
        club.agenda.at(letter.at + late, club.once_up, _accept_by_page, club, person, letter)
    elif club.chance(person.likes_replying) and person.has_account:
        club.note("accepts", letter.subject, person=person)
        club.inlet.reply(person, letter, "accept")
    else:
        club.once_up(_accept_by_page, club, person, letter)


def _accept_by_page(club, person, letter):
    page = club.site.post(letter.link(), name=person.name, time_zone=person.zone.key)
    person.has_account = club.site.account_of(person) is not None
    if "This invitation has expired" in page.text:
        club.note("finds an invitation expired", person=person)
        club.ledger.expired_invitations.append((letter, club.now))
    else:
        club.note("accepts", letter.subject, person=person)


@now_and_then(times=8)
def challenge(club):
    if not club.season.is_ladder:
        return
    entries = club.site.read(club.organizer, club.season.route("entries"))
    defender, challenger = sorted(club.dice.sample(entries, 2), key=lambda entry: entry["id"])
    if challenger["player"] and (person := club.owner_of(challenger.get("email"))):
        made = club.site.api(person, club.season.route("challenges"), defender=defender["id"])
        if made.status_code == 201:
            club.note("challenges", person=person, game=made.json()["game"])


@now_and_then(times=2)
def grant_time(club):
    if (person := _someone(club)).links:
        game, link = club.dice.choice(sorted(person.links.items()))
        lies_open = club.dice.choice([0, 0, 12]) * HOUR
        club.agenda.after(
            lies_open, club.once_up, _grant, club, person, game, link, club.site.board(link)[0]
        )


def _grant(club, person, game, link, turn):
    length = club.dice.choice([HOUR, 12 * HOUR, DAY])
    answer = club.site.post(f"{link}more-time/", seconds=int(length.total_seconds()), turn=turn)
    if any("You gave" in str(each) for each in get_messages(answer.wsgi_request)):
        assert club.site.board(link)[0] == turn
        club.ledger.grants.append(Grant(game, club.now, length))
        club.note("grants time", str(length), person=person, game=game)


@now_and_then(times=4)
def talk(club):
    person = _someone(club)
    if games := club.site.read(person, "games"):
        game, text = club.dice.choice(games), f"Remark {len(club.ledger.remarks)}."
        if club.site.api(person, f"games/{game['id']}/talk", text=text).status_code == 201:
            club.ledger.remarks.append(Remark(game["id"], club.now, person, text))
            club.note("talks", text, person=person, game=game["id"])


@now_and_then(times=1)
def ask_for_a_rematch(club):
    person = _someone(club)
    if own := [each["id"] for each in club.site.read(person, "games")]:
        game = club.dice.choice([each for each in own if each in club.ledger.friendly] or [None])
        if game and (asked := club.site.api(person, f"games/{game}/rematch")).status_code == 201:
            club.ledger.friendly[asked.json()["id"]] = club.ledger.friendly[game]
            club.note("asks for a rematch", person=person, game=game)
            if game % 2 and (link := club.site.opponents_link(person, game)):
                club.site.post(f"{link}rematch/", decline="")
                club.ledger.declined.append(asked.json()["id"])
                club.note("has a rematch declined", person=person, game=game)


@now_and_then(times=1.5)
def look_back(club):
    """No life waits for the engine: the review stays asked for, and they resign to the master."""
    person = _someone(club)
    if not (games := [each for each in club.site.read(person, "games") if not each["custom_deal"]]):
        return
    game = club.dice.choice(games)
    asked = club.site.api(person, f"games/{game['id']}/review")
    played_on = club.site.api(person, f"games/{game['id']}/play-on", step=0)
    is_finished = game["status"] == "finished"
    assert asked.status_code in ({200, 202} if is_finished else {409})
    assert played_on.status_code == (201 if is_finished else 409)
    if is_finished:
        assert club.site.api(person, f"games/{played_on.json()['id']}/resign").status_code == 200
        club.note("asks for a review, and plays on", person=person, game=game["id"])


@now_and_then(times=0.7)
def go_on_holiday(club, person=None, prompt=None):
    if (person := person or _someone(club)).holiday:
        return
    last_day = club.now.astimezone(person.zone).date() + club.dice.randint(1, 6) * DAY
    end = datetime.combine(last_day + DAY, time(), person.zone).astimezone(UTC)
    if prompt and prompt.takes_replies:
        text = f"away until {last_day.day} {last_day:%B}"
        person.holiday_reply = club.inlet.reply(person, prompt.letter, text, prompt.game)
    elif club.site.is_down:
        return
    else:
        assert club.site.api(person, "me/holidays", last_day=last_day).status_code == 201
    person.holiday = Stretch(club.now, end)
    club.note("goes on holiday", f"until {end:%d %b %H:%M}", person=person)
    if club.chance(0.3):
        club.agenda.after(2 * HOUR, club.once_up, _book_a_part_again, club, person)
    elif club.chance(0.4):
        early = (end - club.now) * club.dice.random()
        club.agenda.after(early, club.once_up, _come_back, club, person)


def _book_a_part_again(club, person):
    """The rest of the holiday must stay booked."""
    if not person.holiday_reply and person.is_away(club.now):
        today = club.now.astimezone(person.zone).date()
        assert club.site.api(person, "me/holidays", last_day=today).status_code == 201
        club.note("books a part of the holiday again", person=person)


def _come_back(club, person):
    if club.site.api(person, "me/holidays/call-off").status_code < 300:
        person.holiday.end = person.came_back_early_at = club.now
        club.note("comes back early", person=person)


@now_and_then(times=0.8)
def change_mail_setting(club):
    person, choice = (
        _someone(club),
        club.dice.choice(["none", "none", "every", "digest", "reminders"]),
    )
    assert club.site.api(person, "me", "patch", turn_mail=choice).status_code == 200
    person.turn_mail.append((club.now, choice))
    club.note(f"takes mail: {choice}", person=person)


@now_and_then(times=1)
def turn_on_push(club):
    """They never look at a push, so only the mail that follows it tells them anything."""
    person, status = _someone(club), club.dice.choice([201, 201, 410, 503])
    subscription = Browser(f"https://push.invalid/{status}").subscription
    assert club.site.api(person, "me/push", **subscription).status_code == 201
    club.note("turns on push", str(status), person=person)


def use_another_address(club, person):
    """They wait at the new mailbox for its link."""
    if not club.site.account_of(person):
        return
    person.addresses.append(address := f"{person.name.lower()}{len(person.addresses)}@new.example")
    club.site.api(person, "me/addresses", email=address)
    club.agenda.after(HOUR / 6, club.once_up, _confirm_address, club, person, address)


def _confirm_address(club, person, address):
    for letter in person.unread:
        if letter.to == address and letter.kind == "confirm address":
            club.site.post(letter.link(), signed_in=person)
            if club.site.api(person, "me/addresses/prefer", email=address).status_code < 300:
                club.note("uses another address", address, person=person)
            return


def resume_mail(club, person):
    if club.site.account_of(person) and club.site.read(person, "me")["mail_stopped"] == "bounced":
        club.site.api(person, "me/resume-mail")
        club.note("resumes their mail", person=person)
