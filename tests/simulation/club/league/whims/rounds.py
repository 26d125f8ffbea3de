"""What an organizer does about rounds."""

from tests.simulation.club.league.league import Deed
from tests.simulation.club.league.whims.choosing import (
    ENTERING,
    OPEN,
    RUNNING,
    UNSIGNED,
    in_rounds,
    rather,
    whim,
)
from tests.simulation.club.times import DAY


def _is_between_rounds(season):
    return in_rounds(season) and not season.undecided


def _some_tables(club, season):
    """They may leave players out, and be of any size."""
    field = [row["entry"] for row in season.standings][: club.dice.choice([2, 4, None])]
    if not season.has_passed_a_cut and club.chance(0.8):
        field = [entry["id"] for entry in season.playing]
    club.dice.shuffle(field)
    tables = []
    while len(field) > 1 and not (tables and club.chance(0.15)):
        size = club.dice.choice([season.shown["table_size"]] * 3 + [2, 3, 4])
        tables, field = [*tables, field[:size]], field[size:]
    return tables


@whim(3, OPEN, _is_between_rounds)
def draft(club, season):
    body = {"afresh": club.chance(0.3)}
    return Deed("drafts a round", club.organizer, season.route("draft"), body)


@whim(4, OPEN, _is_between_rounds)
def set_by_hand(club, season):
    route = club.dice.choice(["draft", "start" if season.stage == "entering" else "rounds"])
    body = {"tables": _some_tables(club, season)}

    def then(shown):
        season.set_by_hand.add(season.rounds[0]["id"] if route == "start" else shown["id"])

    return Deed("sets a round by hand", club.organizer, season.route(route), body, then)


@whim(3, RUNNING, _is_between_rounds)
def publish(club, season):
    return Deed("publishes a round", club.organizer, season.route("rounds"))


@whim(2, ENTERING)
def start(club, season):
    return Deed("starts it", club.organizer, season.route("start"))


@whim(2, RUNNING, lambda season: in_rounds(season) and not season.legs)
def add_a_table(club, season):
    if len(playing := list(season.playing)) < 2:
        return None
    club.dice.shuffle(playing)
    playing.sort(key=lambda entry: not entry["waits"])
    size = 2 if season.has_matches and club.chance(0.9) else club.dice.randint(2, 4)
    body = {"entries": [entry["id"] for entry in playing[:size]]}
    return Deed("adds a table", club.organizer, season.route("tables"), body)


def _under_way(club, season):
    numbers = {table["round"] for table in season.undecided}
    return rather(club, season.rounds, lambda each: each["number"] in numbers)


@whim(2, UNSIGNED, in_rounds)
def end_a_round(club, season):
    round_ = _under_way(club, season)
    return round_ and Deed("ends a round", club.organizer, f"rounds/{round_['id']}/end")


@whim(2, UNSIGNED, in_rounds)
def change_its_date(club, season):
    round_ = _under_way(club, season)
    body = {"ends_at": club.dice.choice([None, club.now + DAY, club.now + DAY / 4])}
    return round_ and Deed("dates a round", club.organizer, f"rounds/{round_['id']}/end-date", body)
