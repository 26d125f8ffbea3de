"""The club's league, which its organizer runs by REST."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from tests.simulation.club.ledger import Rules
from tests.simulation.club.times import DAY, HOUR, NO_TIME
from tournaments.formats import FORMATS

TIME_TO_ANSWER = 3 * DAY


@dataclass
class Season:
    league: int
    id: int
    rules: Rules
    announced_at: datetime
    round_length: timedelta | None
    length: timedelta | None  # From its announcement to its closing date.
    is_ladder: bool

    def route(self, rest=""):
        return f"tournaments/{self.id}/{rest}".rstrip("/")


def some_rules(club):
    dice = club.dice
    return Rules(
        turn=dice.choice([12, 24, 24, 48, 48]) * HOUR,
        reserve=dice.choice([NO_TIME, NO_TIME, NO_TIME, DAY, 7 * DAY]),
        forfeits=club.chance(0.5),
        quiet_weekends=club.chance(0.25),
        holiday_days=dice.choice([21, 21, 2]),
    )


def announce(club):
    dice, rules, site = club.dice, some_rules(club), club.site
    format_ = dice.choice(
        sorted(FORMATS, key=lambda name: name != "heats")
    )  # Pins need this order.
    round_days, length = None, None
    if format_ == "ladder":
        length = dice.randint(7, 14) * DAY
        own = {"closes_at": club.now + length, "self_pairing": club.chance(0.5)}
    else:
        round_days = dice.choice([None, 4, 7])
        own = {"auto_rounds": True, "round_days": round_days}
        own |= {"table_size": dice.choice([2, 2, 3, 4]), "stand_ins": club.chance(0.3)}
        if "planned_rounds" in FORMATS[format_].settings:
            own |= {"rounds": 2}
        if "phases" in FORMATS[format_].settings:
            own |= {"phases": [{"games": 2, "advance": 2}, {"games": 1}]}
        if "division_size" in FORMATS[format_].settings:
            own |= {"division_size": dice.choice([2, 3]), "promoted": 1}
    own |= {"format": format_, "starts_at": club.now + TIME_TO_ANSWER, **rules.as_settings()}
    own |= {"joining": "approved" if club.setup.has_join_link else "invited"}
    league = _made(site.api(club.organizer, "leagues", name="The Club"))
    made = _made(site.api(club.organizer, f"leagues/{league}/tournaments", name="Season", **own))
    round_length = round_days and round_days * DAY
    season = Season(league, made, rules, club.now, round_length, length, format_ == "ladder")
    emails = [person.addresses[0] for person in club.players]
    _made(site.api(club.organizer, season.route("entries"), emails=emails))
    club.note(f"season: {format_}", ", ".join(f"{name} {value}" for name, value in own.items()))
    site.expect_date(own["starts_at"])
    return season


def is_over(club):
    """As far as it goes by itself: all that may be left is to sign it off."""
    shown = club.site.read(club.organizer, club.season.route())
    if not shown["started_at"]:
        return not shown["starts_at"]  # Too few came.
    if club.season.is_ladder:
        return bool(shown["closed_at"])
    return all(
        each["ended_at"] for each in club.site.read(club.organizer, club.season.route("rounds"))
    )


def _made(response):
    assert response.status_code == 201, response.text
    return response.json().get("id")
