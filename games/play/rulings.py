"""A result that takes the place of a game's own. The record stays as it was played."""

from games.models import Game, Ruling

__all__ = ["Ruling", "overrule"]


def overrule(game_id: int, ruling: Ruling | None) -> None:
    """With None, the game's own outcome stands again."""
    Game.objects.filter(pk=game_id).update(stored_ruling=ruling and ruling.to_json())
