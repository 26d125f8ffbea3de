from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Event
from games.refusals import Conflict
from tournaments.models import League
from tournaments.services.locking import locked_league


@transaction.atomic
def create(organizer: User, name: str) -> League:
    league = League.objects.create(name=name)
    league.organizers.add(organizer)
    Event.objects.create(kind="league.created", player=organizer, data={"league": league.pk})
    return league


def add_organizer(league: League, user: User) -> None:
    with locked_league(league.pk):
        if not league.members.filter(user=user).exists():
            raise Conflict("not_a_member", _("Only a member of the league can organize it."))
        league.organizers.add(user)
        for tournament in league.tournaments.select_related("terms"):
            tournament.terms.organizers.add(user)
