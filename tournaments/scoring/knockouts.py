"""Who advances in a knockout, and the ranking that results from it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tournaments.scoring.finishes import Finishes
from tournaments.scoring.ranking import Criterion, Ranked, rank
from tournaments.scoring.tallies import Tally

THROUGH, TIED, OUT = range(3)
STILL_PLAYING = 5  # As a place, it ranks below everyone who has already advanced.


class Outcome(NamedTuple):
    through: list[int]
    tied: list[int]  # Tied for a place in the next round. An organizer must settle it.


class Match(NamedTuple):
    """One table or match of a knockout round, or a bye."""

    players: Sequence[int]  # One alone has a bye.
    advancing: int
    finishes: Finishes | None  # None until it has a result; empty if that is void.
    is_played_out: bool = True  # False if it is void, was stopped, or lacks the card counts.
    score: Mapping[int, Fraction] | None = None  # Games won, in a match of several.

    def outcome(
        self,
        seeds: Mapping[int, int],
        gone: Collection[int] = (),
        settlements: Sequence[Criterion] = (),
    ) -> Outcome:
        """Return who advances and who is tied. A player who forfeits or is `gone` never advances.

        Among players with the same place, the better seed advances only if the game was played out.
        """
        finishes = {finish.player: finish for finish in self.finishes or ()}
        able = [p for p in self.players if not (p in gone or (finishes and finishes[p].forfeit))]
        places = {player: finishes[player].place if finishes else 0 for player in able}
        able.sort(key=lambda player: (places[player], seeds[player]))
        if self.is_played_out:
            return Outcome(able[: self.advancing], [])
        through: list[int] = []
        for _place, equals in groupby(able, places.__getitem__):
            for level in _levels(list(equals), settlements):
                if len(through) + len(level) > self.advancing:
                    return Outcome(through, level if len(through) < self.advancing else [])
                through += level
        return Outcome(through, [])


class Reached(NamedTuple):
    """How far a player got, as a sort key. Lower is better."""

    rounds_short: int
    advancement: int  # In the latest round, unless that is the final.
    tie: int  # The number of their table, if they are tied there.
    place: int


def after_knockout(
    base: Sequence[Ranked],
    rounds: Sequence[Sequence[Match]],
    *,
    is_over: bool,
    gone: Collection[int] = (),
    settlements: Sequence[Criterion] = (),
) -> list[Ranked]:
    """Rank players by the round reached, then by the place at their last table, then by seed.

    `base` is the ranking before the knockout, and players who did not qualify keep their order from
    it. Players who are `gone` count as having reached only the last round that they played. Seeds
    never decide a title or a place in the next round: players who are tied for one share a rank,
    unless `settlements` separate them.
    """
    seeds = defaultdict(lambda: len(base), {row.player: seed for seed, row in enumerate(base)})
    reached = _reached(rounds, seeds, gone, settlements)
    order = sorted(reached, key=lambda player: (reached[player], seeds[player]))
    ranked: list[Ranked] = []
    if is_over and all(match.finishes is not None for match in rounds[-1]):
        best = _level_for_the_title(order, reached)
        settled = rank({player: Tally() for player in best}, settlements)
        ranked = [row._replace(decided_by=row.decided_by or "knockout") for row in settled]
        order = [player for player in order if player not in best]
    for _key, level in groupby(order, lambda p: reached[p] if reached[p].tie else p):
        shared = len(ranked) + 1
        ranked += [Ranked(shared, player, "knockout") for player in level]
    ranks: dict[int, int] = {}
    for row in base:
        if row.player not in reached:
            ranked.append(row._replace(rank=ranks.setdefault(row.rank, len(ranked) + 1)))
    return ranked


def _reached(
    rounds: Sequence[Sequence[Match]],
    seeds: Mapping[int, int],
    gone: Collection[int],
    settlements: Sequence[Criterion],
) -> dict[int, Reached]:
    reached = {}
    for depth, matches in enumerate(rounds, 1):
        is_open_ended = depth == len(rounds) and len(matches) > 1
        for number, match in enumerate(matches, 1):
            places = {f.player: f.place + (4 if f.forfeit else 0) for f in match.finishes or ()}
            through, tied = Outcome([], [])
            if is_open_ended and match.finishes is None:
                through, places = list(match.players), dict.fromkeys(match.players, STILL_PLAYING)
            elif is_open_ended:
                through, tied = match.outcome(seeds, gone, settlements)
            for player in match.players:
                advancement = THROUGH if player in through else TIED if player in tied else OUT
                tie = number if advancement == TIED else 0
                reached[player] = Reached(
                    len(rounds) - depth, advancement, tie, places.get(player, 0)
                )
    return reached


def _level_for_the_title(order: Sequence[int], reached: Mapping[int, Reached]) -> list[int]:
    """Return the final's winners or, without a final, the best placed of those still in."""
    still_in = [player for player in order if reached[player].advancement != OUT]
    if not still_in:
        return [player for player in order if reached[player] == reached[order[0]]]
    best_place = max(min(reached[player].place for player in still_in), 1)  # A bye has place 0.
    return [player for player in still_in if reached[player].place <= best_place]


def _levels(equals: list[int], settlements: Sequence[Criterion]) -> list[list[int]]:
    settled = rank({player: Tally() for player in equals}, settlements)
    return [[row.player for row in rows] for _, rows in groupby(settled, attrgetter("rank"))]
