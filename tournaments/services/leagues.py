from django.db import transaction

from games.accounts.models import User
from games.models import Event
from tournaments.models import League


@transaction.atomic
def create(organizer: User, name: str) -> League:
    league = League.objects.create(name=name)
    league.organizers.add(organizer)
    Event.objects.create(kind="league.created", player=organizer, data={"league": league.pk})
    return league
