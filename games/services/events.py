from games.accounts.models import User
from games.models import Event, Game


def announce(kind: str, game: Game, *, player: User | None = None, **data: object) -> None:
    Event.objects.create(kind=kind, game=game, terms_id=game.terms_id, player=player, data=data)
