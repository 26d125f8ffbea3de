"""Pairing players into tables. Pure: players are ids, and the same seed gives the same tables.

When goals conflict, the priority is: equal byes, keeping given pairs apart, no repeated opponents,
equal turns at tables of an odd size, closeness in the standings, equal turns in the first seat.
"""

from tournaments.pairing.brackets import (
    advancing,
    by_seed,
    knockout,
    knockout_fields,
    knockout_rounds,
    knockout_tables,
)
from tournaments.pairing.fairness import Flaw, FlawKind, count_byes, count_games, flaws
from tournaments.pairing.games_into_rounds import cover, separate
from tournaments.pairing.groups import divide, nearest
from tournaments.pairing.phases import next_heat, phase_games, phase_sizes, whole_phase, with_byes
from tournaments.pairing.review import Compromise, Kind, compromises
from tournaments.pairing.rounds import History, Pairs, Round, chunks, pairs_at, table_sizes
from tournaments.pairing.schedules import all_at_once, full_rounds, patched, round_robin
from tournaments.pairing.seats import balanced
from tournaments.pairing.swiss_system import swiss

__all__ = [
    "Compromise",
    "Flaw",
    "FlawKind",
    "History",
    "Kind",
    "Pairs",
    "Round",
    "advancing",
    "all_at_once",
    "balanced",
    "by_seed",
    "chunks",
    "compromises",
    "count_byes",
    "count_games",
    "cover",
    "divide",
    "flaws",
    "full_rounds",
    "knockout",
    "knockout_fields",
    "knockout_rounds",
    "knockout_tables",
    "nearest",
    "next_heat",
    "pairs_at",
    "patched",
    "phase_games",
    "phase_sizes",
    "round_robin",
    "separate",
    "swiss",
    "table_sizes",
    "whole_phase",
    "with_byes",
]
