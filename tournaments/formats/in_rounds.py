"""The base class of formats with rounds: ranking by points, and an optional knockout."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import chain

from django.utils.translation import gettext as _

from tournaments import pairing, scoring
from tournaments.formats.base import Format, active, ranked_players
from tournaments.formats.values import Advancement, Misplaced, Paired, Ranking, Season, Waits

OF_ROUNDS = (
    "auto_rounds",
    "round_days",
    "points",
    "bye_points",
    "tie_breaks",
    "rank_by_wins",
    "slow_play_points",
)
OF_MATCHES = ("match_games", "two_at_once")


class InRounds(Format):
    @abstractmethod
    def regular_rounds_are_over(self, season: Season) -> bool: ...

    @abstractmethod
    def pair_regular(self, season: Season) -> list[Paired]: ...

    def regular_games_to_come(self, season: Season) -> list[int]:
        return []

    def games_to_come(self, season: Season) -> list[int]:
        size, advance = self.rules.table_size, self.rules.advance
        if season.legs:
            later = pairing.knockout_tables(len(season.legs[-1].seeds), size, advance)[1:]
            return self.in_match_games(later)
        field = self.knockout_size(season) if self.has_knockout else 0
        knockout = pairing.knockout_tables(field, size, advance)
        return self.in_match_games(self.regular_games_to_come(season) + knockout)

    def in_match_games(self, batches: Sequence[int]) -> list[int]:
        """Turn batches of matches into batches of games, as if every game were needed."""
        return [matches * games for matches in batches for games in self.match_steps]

    def describe_matches(self) -> list[str]:
        if self.rules.match_games == 1:
            return []
        sentence = _("You play each opponent %d times, and take turns to move first.")
        if self.counts_knockout:
            sentence = _("Each match is the best of %d games, and you take turns to move first.")
        said = [sentence % self.rules.match_games]
        if self.rules.two_at_once:
            said.append(_("The first two games run at the same time."))
        return said

    def knockout_size(self, season: Season) -> int:
        return min(len(active(season)), self.rules.cut or len(season.entrants))

    @property
    def has_knockout(self) -> bool:
        return self.rules.cut > 0

    def unused(self) -> tuple[str, ...]:
        if self.rules.table_size == 2:
            return ("advance",)
        return tuple(name for name in OF_MATCHES if name in self.settings)

    def is_cut_next(self, season: Season) -> bool:
        return self.has_knockout and self.regular_rounds_are_over(season)

    def is_played_out(self, season: Season) -> bool:
        left = active(season)
        if season.legs:
            is_final = len(season.legs[-1].matches) == 1
            tied = () if is_final else chain(*(each.tied for each in self._outcomes(season, -1)))
            left = [*self._through(season, -1), *tied]
        return len(left) < 2 or (self.regular_rounds_are_over(season) and not self.has_knockout)

    def can_go_on(self, season: Season) -> bool:
        return not self.is_played_out(season)

    def is_open(self, season: Season) -> bool:
        return not season.legs

    def why_no_game(self, season: Season, player: int) -> Waits | None:
        return Waits.TOO_LATE if self.regular_rounds_are_over(season) else None

    def field(self, season: Season) -> list[int]:
        if season.legs:
            return self._through(season, -1)
        if self.is_cut_next(season):
            return self.qualifiers(season, self.table(season).order, set(active(season)))
        return active(season)

    def qualifiers(
        self, season: Season, order: Sequence[scoring.Ranked], able: Collection[int]
    ) -> list[int]:
        """Return the players who enter the knockout, in the order of their seeds there."""
        return [row.player for row in order if row.player in able][: self.rules.cut or None]

    def kept_apart(self, season: Season) -> pairing.Pairs:
        """Return the pairs who should not meet in the next knockout round."""
        return season.households

    def pair(self, season: Season) -> list[Paired]:
        if not self.is_cut_next(season):
            return self.pair_regular(season)
        field, played = self.field(season), self.played(season, knockout=True)
        seed, apart = self.rules.seed + len(played), self.kept_apart(season)
        paired = pairing.knockout(
            field, self.rules.table_size, seed=seed, played=played, apart=apart
        )
        return [self._in_knockout(paired, field)]

    def set_by_hand(self, season: Season, rounds: Sequence[pairing.Round]) -> list[Paired]:
        if self.is_cut_next(season):
            return [self._in_knockout(rounds[0], self.field(season))]
        return super().set_by_hand(season, rounds)

    def flaws(self, season: Season) -> list[pairing.Flaw]:
        leavers = sum(each.has_played and not each.is_active for each in season.entrants)
        pairings, others = list[pairing.Round](), list[pairing.Round]()
        for outline, seating in zip(season.outlines, season.seatings, strict=True):
            (others if outline.is_knockout or outline.match_game > 1 else pairings).append(seating)
        return [
            *pairing.flaws(pairings, self.rivals(season), leavers=leavers),
            *pairing.flaws(others, ()),
        ]

    def misplaced(self, season: Season, leg: int, leaver: int | None = None) -> Misplaced:
        seated = season.legs[leg].seeds  # Includes players who left before their game started.
        able = {*active(season), *seated} - {leaver or 0}
        if leg == 0:
            due, is_tied = self._due_after_the_cut(season, seated, able)
        elif all(match.finishes is not None for match in season.legs[leg - 1].matches):
            due = self._through(season, leg - 1, able)
            is_tied = any(each.tied for each in self._outcomes(season, leg - 1, able))
        else:
            return Misplaced()
        ousted, incoming = [p for p in seated if p not in due], [p for p in due if p not in seated]
        return Misplaced(ousted, incoming, is_tied)

    def tied_for_next_round(self, season: Season) -> list[list[int]]:
        if not season.legs or self.is_over(season):
            return []
        return [each.tied for each in self._outcomes(season, -1) if each.tied]

    def rank(self, season: Season) -> Ranking:
        order, tallies = self.overall(season)
        if season.legs:
            order = scoring.after_knockout(
                order,
                [leg.matches for leg in season.legs],
                is_over=self.is_over(season),
                gone={entrant.id for entrant in season.entrants if not entrant.is_active},
                settlements=season.settlements(in_knockout=True),
            )
        return Ranking(order, tallies)

    def overall(self, season: Season) -> Ranking:
        """Return the ranking before the knockout's results are applied to it."""
        return self.table(season)

    def table(self, season: Season) -> Ranking:
        """Return the ranking by points, division by division, ignoring the knockout."""
        divisions = self.divisions(season, ranked_players(season))
        players = [player for division in divisions for player in division]
        tallies = self.tallies(season, players)
        settlements = season.settlements(in_knockout=False)
        order: list[scoring.Ranked] = []
        for division in divisions:
            above, ranked = len(order), self.rank_by_points(tallies, division, settlements)
            order += [row._replace(rank=above + row.rank) for row in ranked]
        return Ranking(order, tallies)

    def tallies(self, season: Season, players: Sequence[int]) -> dict[int, scoring.Tally]:
        byes = self.scoring_byes(season, season.byes(knockout=self.counts_knockout))
        return season.tallies(players, knockout=self.counts_knockout, byes=byes.elements())

    def scoring_byes(self, season: Season, had: Counter[int]) -> Counter[int]:
        """Return how many of each player's byes earn points."""
        return had

    def advancements(
        self, season: Season, order: Sequence[scoring.Ranked]
    ) -> dict[int, Advancement]:
        if season.legs or self.is_over(season) or not self.has_knockout:
            return {}
        return dict.fromkeys(
            self.qualifiers(season, order, set(active(season))), Advancement.THROUGH
        )

    def divisions(self, season: Season, players: Sequence[int]) -> list[list[int]]:
        """Split the players by division, the top one first, keeping their order within each."""
        return [list(players)]

    @staticmethod
    def played(season: Season, *, knockout: bool) -> list[pairing.Round]:
        """Return the seatings of all knockout rounds or of all others, opened or not."""
        both = zip(season.outlines, season.seatings, strict=True)
        return [seating for outline, seating in both if outline.is_knockout == knockout]

    @staticmethod
    def opened(season: Season) -> int:
        """Count the opened rounds, without knockout and extra rounds or later games of matches."""
        planned = (each for each in season.outlines if not (each.is_knockout or each.is_extra))
        return sum(each.is_opened and each.match_game == 1 for each in planned)

    def _in_knockout(self, round_: pairing.Round, field: list[int]) -> Paired:
        left = pairing.knockout_rounds(len(field), self.rules.table_size, self.rules.advance)
        return Paired(round_, field, 1 if len(round_.groups) == 1 else max(left, 2))

    def _due_after_the_cut(
        self, season: Season, seated: Sequence[int], able: Collection[int]
    ) -> tuple[list[int], bool]:
        """Return who belongs in the first knockout round, and whether a tie leaves a place open.

        Among tied players, those who are seated already keep their place.
        """
        order = sorted(self.table(season).order, key=lambda r: (r.rank, r.player not in seated))
        due, ranks = self.qualifiers(season, order, able), {r.player: r.rank for r in order}
        passed_over = {ranks[p] for p in ranks if p in able and p not in due}
        certain = [p for p in due if p in seated or ranks[p] not in passed_over]
        return certain, certain != due

    def _outcomes(
        self, season: Season, leg: int, able: Collection[int] | None = None
    ) -> list[scoring.Outcome]:
        seeds = defaultdict(int, {player: at for at, player in enumerate(season.legs[0].seeds)})
        able = set(active(season)) if able is None else able
        gone = {entrant.id for entrant in season.entrants if entrant.id not in able}
        matches = season.legs[leg].matches
        is_plain = all(match.is_played_out for match in matches)
        settlements = [] if is_plain else season.settlements(in_knockout=True)
        return [match.outcome(seeds, gone, settlements) for match in matches]

    def _through(self, season: Season, leg: int, able: Collection[int] | None = None) -> list[int]:
        """Return who advances from that knockout round, in bracket order.

        Each takes the bracket position of the best seed at their table, so an upset changes nobody
        else's path.
        """
        slots = defaultdict(int, {player: at for at, player in enumerate(season.legs[leg].seeds)})
        outcomes = zip(season.legs[leg].matches, self._outcomes(season, leg, able), strict=True)
        # Neighbouring tables trade their runners-up, who would otherwise meet their winner again.
        placed = [
            (place, min(slots[player] for player in match.players) ^ place, player)
            for match, outcome in outcomes
            for place, player in enumerate(outcome.through)
        ]
        return [player for *_, player in sorted(placed)]
