"""What a disqualification does to a game and to a ranking."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from tournaments.scoring.finishes import Finishes
from tournaments.scoring.ranking import Criterion, Ranked


def without(game: Finishes, annulled: Collection[int]) -> Finishes:
    """Return the game as if only the others had played it. It is empty if only one is left."""
    others = _others(game, annulled)
    return others if len(others) > 1 else []


def as_forfeited(game: Finishes, disqualified: Collection[int]) -> Finishes:
    """Return the game as if these players had forfeited it, so that the others move up."""
    others = _others(game, disqualified)
    last = (each for each in game if each.player in disqualified)
    return [*others, *(each._replace(place=len(others) + 1, forfeit=True) for each in last)]


def disqualified_last(disqualified: Collection[int]) -> Criterion:
    """Return the tie-break that takes these players out of a tie, which the others then settle."""
    return Criterion("", lambda level, _all: [Fraction(p not in disqualified) for p in level])


def demote(
    order: Sequence[Ranked], annuls: Mapping[int, bool], divisions: Mapping[int, int]
) -> list[Ranked]:
    """Move each player in `annuls` to the end of their division, or out if they are annulled.

    The others keep their order and their ties. `divisions` is empty if there are none to show.
    """
    kept = [row for row in order if not annuls.get(row.player)]
    kept.sort(key=lambda row: (divisions.get(row.player, 0), row.player in annuls))
    ranks: dict[int, int] = {}
    return [
        Ranked(at, row.player)
        if row.player in annuls
        else row._replace(rank=ranks.setdefault(row.rank, at))
        for at, row in enumerate(kept, 1)
    ]


def _others(game: Finishes, players: Collection[int]) -> Finishes:
    others = [each for each in game if each.player not in players]
    return [own._replace(place=1 + sum(o.place < own.place for o in others)) for own in others]
