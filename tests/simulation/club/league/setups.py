"""How big a life is, and the settings that its organizer chooses."""

from typing import NamedTuple

from tests.simulation.club.times import DAY, HOUR, NO_TIME
from tournaments.formats import FORMATS

SIZES = (2, 3, 4)
TIE_BREAKS = ["wins", "prestige_index", "opponents_strength", "head_to_head", "percent_of_winner"]
STEERED = ["rounds", "all_at_once", "self_pairing", "joining", "match_games", "phases"]
ODD_POINTS = {"2": [1, 0], "3": [3, 1.5, 0.1], "4": [5, 3, 3, 1]}


class Setup(NamedTuple):
    format: str  # Of the first season, as are the next three. Seeds take formats and sizes in turn.
    table_size: int
    in_person: bool
    players: int
    whims: int
    favourite: str = ""  # The name of a whim that strikes whenever it can, or nearly.
    favourite_in: str = ""  # A stage. Once the other whims are over, it also strikes in that one.
    # Settings of every season, to steer a life towards one event. With None, the dice decide.
    rounds: int | None = None
    all_at_once: bool | None = None
    self_pairing: bool | None = None
    joining: str | None = None
    match_games: int | None = None
    phases: list | None = None
    tie_break: str | None = None  # The only one.

    sends_by, receives_by, tokens_in = "smtp", "pipe", "address"
    poll_seconds, mail_per_day, rounds_a_game, eventful = 60, None, 2, NO_TIME

    @classmethod
    def drawn(cls, seed, dice):
        lap, place = divmod(seed, len(FORMATS))
        return cls(
            format=list(FORMATS)[place],
            table_size=SIZES[(lap + place) % len(SIZES)],
            in_person=dice.random() < 0.3,
            players=dice.choice([2, 3, 4, 4, 5, 5, 5, 6, 6, 7, 7, 8, 9, 10, 12, 14]),
            whims=dice.randint(10, 30),
        )


def some_phases(club, players, carry_over):
    dice, phases = club.dice, []
    for _ in range(dice.choice([0, 1, 1, 1, 2, 2])):
        players = dice.randint(2, max(players - 1, 2))
        phase = {"games": dice.choice([1, 2, 2, 3]), "advance": players}
        if club.chance(0.3) and not carry_over:
            phase = {"games": 1, "winners_advance": True}
        elif club.chance(0.3):
            phase["guaranteed_wins"] = dice.randint(1, phase["games"])
            phase["larger_fields"] = dice.choice([[], [players + 2, players + 5]])
        phases.append(phase)
    phases.append({"games": dice.choice([1, 1, 2, 3])})
    return [each | {"table_size": dice.choice([None, None, None, *SIZES])} for each in phases]


def some_settings(club, format_, table_size, players):
    """Those that the format lists, and those of every season."""
    dice = club.dice
    is_few = players <= 2 * table_size  # The usual rounds are too many games for a larger field.
    of_formats = {
        "planned_rounds": dice.choice([1, 2, 2, 3, 4, None, None] if is_few else [1, 2, 2, 3]),
        "all_at_once": club.chance(0.4),
        "auto_rounds": club.chance(0.5),
        "round_days": dice.choice([None, None, 2, 5]),
        "cut": dice.choice([0, 0, 0, 2, 3, 4, 6]),
        "advance": dice.choice([1, 2]),
        "division_size": dice.randint(2, table_size + 2),
        "promoted": dice.choice([1, 1, 2]),
        "points": ODD_POINTS if club.chance(0.2) else {},
        "bye_points": dice.choice([3, 3, 0, 6]),
        "tie_breaks": dice.sample(TIE_BREAKS, dice.randint(0, 4)),
        "rank_by_wins": club.chance(0.25),
        "carry_over": (carry_over := club.chance(0.3)),
        "phases": some_phases(club, players, carry_over),
        "min_players": dice.choice([2, 2, 2, 4]),
        "match_games": dice.choice([1, 1, 2, 3]) if table_size == 2 else 1,
        "two_at_once": club.chance(0.4),
        "self_pairing": club.chance(0.3),
        "idle_days": dice.choice([60, 60, 2]),
        "reach_places": dice.choice([10, 10, 3]),
        "rematch_days": dice.choice([0, 1, 7]),
    }
    own = {name: each for name, each in of_formats.items() if name in FORMATS[format_].settings}
    if "planned_rounds" in own:
        own["rounds"] = own.pop("planned_rounds")
    settings = own | {
        "format": format_,
        "table_size": table_size,
        "starts_at": dice.choice([None, club.now + 2 * DAY]),
        "closes_at": dice.choice([None, None, club.now + dice.randint(5, 30) * DAY]),
        "unfinished": dice.choice(["score", "organizer"]),
        "joining": dice.choice(["invited", "open", "open", "approved"]),
        "turn_seconds": dice.choice([24, 240, 240, 240]) * HOUR.seconds,
        "on_timeout": dice.choice(["forfeit", "forfeit", "autoplay"]),
        "stand_ins": club.chance(0.1),
    }
    if club.setup.tie_break and "tie_breaks" in settings:
        settings["tie_breaks"] = [club.setup.tie_break]
    steered = {name: getattr(club.setup, name) for name in STEERED if name in settings}
    if any("winners_advance" in phase for phase in steered.get("phases") or ()):
        steered["carry_over"] = False
    if table_size > 2:
        steered.pop("match_games", None)
    return settings | {name: value for name, value in steered.items() if value is not None}
