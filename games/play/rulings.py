"""Store a league's ruling, which overrides a game's result and leaves its log unchanged."""

from games.models import Game, Ruling

__all__ = ["Ruling", "overrule"]


def overrule(game_id: int, ruling: Ruling | None) -> None:
    """Store the ruling. Pass None to restore the result as it was played."""
    Game.objects.filter(pk=game_id).update(stored_ruling=ruling and ruling.to_json())
