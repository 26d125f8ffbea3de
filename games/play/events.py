"""Build and save the `Event` rows that record what happened in a game."""

from games.models import Event, Game
from splendor_site.accounts.models import User


def event(kind: str, game: Game, player: User | None = None, /, **data: object) -> Event:
    return Event(kind=kind, game=game, terms_id=game.terms_id, player=player, data=data)


def announce(kind: str, game: Game, *, player: User | None = None, **data: object) -> None:
    event(kind, game, player, **data).save()
