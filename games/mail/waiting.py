"""The games that wait for a player, as every mail to them lists them."""

from games import selectors
from games.play import loading
from games.replies import reply_tokens
from games.selectors import Sight
from splendor_site.accounts.models import User

MOST_GAMES = loading.MOST_WAITING


def waiting_games(player: User) -> list[Sight]:
    """Nearest deadline first. Beyond `MOST_GAMES`, a mail only says that there are more."""
    games = loading.waiting_for(player.pk)
    return [selectors.sight(game, game.seat_of(player)) for game in games]


def beyond(player: User, waiting: list[Sight]) -> int:
    """How many more there are."""
    is_cut = len(waiting) == MOST_GAMES
    return max(selectors.turns_of(player).count() - MOST_GAMES, 0) if is_cut else 0


def turn_tokens(waiting: list[Sight]) -> dict[int, str]:
    """By game. Each moves on the turn that is waiting now, and on no later one."""
    return {
        seen.game.pk: reply_tokens.for_turn(seen.you, seen.game.turn)
        for seen in waiting
        if seen.you
    }
