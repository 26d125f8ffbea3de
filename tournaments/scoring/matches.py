"""A match of several games between two players."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from tournaments.scoring.finishes import Finish, Finishes
from tournaments.scoring.knockouts import Match


class Series:
    """The games of a knockout match, and its score.

    A game is None until it has a result, and empty if that is void. A win scores 1 and a tie a
    half. A void game does not count, and neither does any game after the deciding one.
    """

    def __init__(
        self, players: Sequence[int], games: Sequence[Finishes | None], length: int
    ) -> None:
        self.players, self.games, self.length = players, games, length
        self.score = dict.fromkeys(players, Fraction(0))
        self.decided_in: int | None = None  # The number of the deciding game, from 1.
        left = length
        for number, game in enumerate(games, 1):
            if not game:
                continue
            winners = [each.player for each in game if each.place == 1 and not each.forfeit]
            for winner in winners:
                self.score[winner] += Fraction(1, len(winners))
            left = max(left - 1, 0)
            if max(self.score.values()) - min(self.score.values()) > left:
                self.decided_in = number
                break

    @property
    def is_under_way(self) -> bool:
        return any(game is None for game in self.games[: self.decided_in])

    def needs_a_game(self, *, two_at_once: bool) -> bool:
        """Return whether another game should start now."""
        if two_at_once and len(self.games) == 1:
            return True
        return not (self.decided_in or self.is_under_way)

    def as_match(self, gone: Collection[int], *, is_stopped: bool) -> Match:
        """Return the whole match as one table of a knockout round.

        If it is undecided, a player who is `gone` loses it. Otherwise the leader wins a match that
        `is_stopped`, and any other is tied.
        """
        if self.is_under_way:
            return Match(self.players, 1, None, score=self.score)
        leavers = set() if self.decided_in else set(self.players).intersection(gone)
        counts = self.decided_in or is_stopped
        merit = {p: (p not in leavers, self.score[p] if counts else 0) for p in self.players}
        finishes = [
            Finish(player, 1 if merit[player] == max(merit.values()) else 2, 0, player in leavers)
            for player in self.players
        ]
        return Match(self.players, 1, finishes, bool(self.decided_in), self.score)
