from games.accounts.models import User
from games.models import Event
from tournaments.models import Tournament


def announce(
    kind: str, tournament: Tournament, *, player: User | None = None, **data: object
) -> None:
    data = {"tournament": tournament.pk, **data}
    Event.objects.create(kind=kind, terms_id=tournament.terms_id, player=player, data=data)
