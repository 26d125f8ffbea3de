"""A club's first day."""

from zoneinfo import ZoneInfo

from splendor_site.accounts.services import people
from tests.simulation.club import seasons
from tests.simulation.club.actions import looking, players
from tests.simulation.club.people import Person
from tests.simulation.club.times import DAY

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus", "Hana", "Ivo", "Jo", "Kit", "Lea"]
ZONES = ["UTC", "Europe/London", "Europe/Berlin", "America/New_York", "America/Los_Angeles"]
ZONES += ["Asia/Kolkata", "Australia/Sydney"]
DOMAINS = ["example.org", "example.net", "example.com"]
TURN_MAIL = ["every", "every", "digest", "reminders"]
NEWCOMERS = 0.15


def found(club):
    club.site.workers.hurry()
    club.site.work()
    club.players = [_person(club, _name(number)) for number in range(club.setup.players)]
    club.staff = _person(club, "Operator")
    club.organizer = club.players[0] if club.chance(0.3) else _person(club, "Olga")
    for person in club.everyone:
        if person in {club.staff, club.organizer} or not club.chance(NEWCOMERS):
            _sign_up(club, person)
        person.plan_day(club, club.now.astimezone(person.zone).date() - DAY, looking.look)
    people.make_staff(club.site.account_of(club.staff))
    club.season = seasons.announce(club)
    for _ in range(club.setup.friendly_games):
        players.invite_friends(club)


def _name(number):
    lap, place = divmod(number, len(NAMES))
    return f"{NAMES[place]}{lap or ''}"


def _person(club, name):
    dice, replying = club.dice, club.setup.likes_replying
    return Person(
        name,
        [f"{name.lower()}@{dice.choice(DOMAINS)}"],
        ZoneInfo(dice.choice(ZONES)),
        looks_a_day=dice.choice([6, 3, 3, 1]),
        likes_replying=dice.choice([0, 0.5, 1, 1]) if replying is None else replying,
        turn_mail=[(club.now, "every")],
    )


def _sign_up(club, person):
    account = people.account_for(person.addresses[0], people.Profile(person.name, person.zone.key))
    person.has_account = True
    person.turn_mail = [(club.now, choice := club.dice.choice(TURN_MAIL))]
    person.confirms_moves, receipts = club.chance(0.25), club.chance(0.4)
    settings = {"confirms_moves": person.confirms_moves, "wants_receipts": receipts}
    people.change(account, turn_mail=choice, **settings)
    habits = f"{person.zone}, {person.looks_a_day} looks a day, {settings}"
    club.note(f"takes mail: {choice}", habits, person=person)
