"""A player's games, sorted into the lists that the dashboard and their link's page show."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import selectors
from games.models import Game, LogEntry, Via
from games.presenting import results
from games.presenting.board_layout import Scene
from games.selectors import Sight
from splendor_site.accounts.models import User

MOST_BOARDS, MOST_FINISHED = 8, 10


class Row(NamedTuple):
    seen: Sight
    url: str
    departure: LogEntry | None  # The entry by which the player left the game.
    annulment: str

    @property
    def scene(self) -> Scene:
        return Scene(self.seen)

    @property
    def can_buy(self) -> int:
        """How many cards of the market the player can afford."""
        return sum(face.affordable for row in self.scene.rows for face in row.cards if face)

    @property
    def ended_at(self) -> datetime:
        """When the game ended for the player."""
        game = self.seen.game
        return self.departure.at if self.departure else game.ended_at or game.created_at

    @property
    def how_left(self) -> str:
        if self.departure is None:
            return ""
        if self.departure.via == Via.TIMEOUT:
            return _("You ran out of time")
        return _("You resigned") if self.departure.via in Via.chosen() else _("You were removed")


class GameLists(NamedTuple):
    boards: list[Row]  # It is the player's turn, and the board is drawn.
    more_turns: list[Row]
    others: list[Row]
    finished: list[Row]  # Also the games that go on without the player.

    @property
    def waiting(self) -> int:
        return len(self.boards) + len(self.more_turns)


def of(player: User, url_of: Callable[[Game], str] = Game.get_absolute_url) -> GameLists:
    mine = selectors.games_of(player)
    live = mine.filter(ended_at=None).order_by("deadline", "pk")
    ended = mine.filter(status=Game.Status.FINISHED).order_by("-ended_at")[:MOST_FINISHED]
    sights = [selectors.sight(game, game.seat_of(player)) for game in (*live, *ended)]
    departures, annulments = _departures(sights), results.annulments(ended)
    turns, others, finished = [], [], []
    for seen in sights:
        row = Row(
            seen, url_of(seen.game), departures.get(seen.game.pk), annulments.get(seen.game.pk, "")
        )
        if row.departure or seen.game.is_over:
            finished.append(row)
        elif seen.your_turn:
            turns.append(row)
        else:
            others.append(row)
    finished.sort(key=lambda row: row.ended_at, reverse=True)
    return GameLists(turns[:MOST_BOARDS], turns[MOST_BOARDS:], others, finished[:MOST_FINISHED])


def _departures(sights: list[Sight]) -> dict[int, LogEntry]:
    """Return the entry by which the viewer left each game, by game id."""
    seats = {
        seen.game.pk: seen.view.you
        for seen in sights
        if seen.hand and (seen.hand.left or seen.hand.standin)
    }
    entries = LogEntry.objects.filter(game__in=seats, effects__isnull=True).order_by("-sequence")
    return {entry.game_id: entry for entry in entries if entry.seat == seats[entry.game_id]}
