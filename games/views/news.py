"""Choose what the board says above the market about the latest moves."""

from games import selectors
from games.models import Via
from games.selectors import Recap, Sight


def news(seen: Sight, recap: Recap) -> Recap:
    """Return no moves to someone who is out of the game, and the last round once it is over."""
    if is_out(seen):
        return Recap(None, [])
    if seen.game.is_over:
        latest = selectors.recap(seen.game, None).news
        return Recap(None, [entry for entry in latest if entry.effects])
    return recap


def is_out(seen: Sight) -> bool:
    return seen.hand is not None and (seen.hand.left or seen.hand.standin)


def departure(seen: Sight) -> str:
    """Return why the viewer is out of the game: "resigned", "timeout" or "removed". Else ""."""
    if not (seen.you and is_out(seen)):
        return ""
    entry = seen.game.log.filter(seat=seen.you.index, effects__isnull=True).first()
    if entry and entry.via in Via.chosen():
        return "resigned"
    return "timeout" if entry and entry.via == Via.TIMEOUT else "removed"
