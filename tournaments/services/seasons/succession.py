"""Creating the next season from a finished one, and deleting a season before its start."""

from datetime import timedelta
from itertools import chain
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from splendor_site.accounts.models import Invitation, User
from splendor_site.core.errors import Conflict
from splendor_site.core.rows import save
from splendor_site.mail.outbox.models import Priority
from splendor_site.mail.outbox.queue import enqueue_many
from tournaments import options
from tournaments.mail_kinds import LeagueMail
from tournaments.models import Act, Entry, Tournament
from tournaments.selectors import leagues, rankings
from tournaments.selectors.seasons import StoredSeason
from tournaments.services.core import admission
from tournaments.services.core.locking import locked
from tournaments.services.core.notifications import audit
from tournaments.services.seasons import settings
from tournaments.stages import Stage

TIME_TO_ANSWER = timedelta(days=7)


def next_season(tournament: Tournament, name: str, *, by: User, note: str = "") -> Tournament:
    """Create a season with the same settings and length, seeded from this one's results.

    An online season starts automatically within a week.
    """
    with locked(tournament, during={Stage.SIGNED_OFF}, code="not_signed_off") as tournament:
        if Tournament.objects.filter(previous=tournament).exists():
            raise Conflict("has_next_season", _("The next season already exists."))
        chosen = options.current(tournament) | {"name": name, **_dates(tournament)}
        new = settings.create(tournament.league, by=by, **chosen)
        save(new, previous=tournament)
        staying = {
            e.pk: e.member for e in leagues.playing(tournament) if e.member and not e.member.left_at
        }
        divisions = [
            admission.reachable(new, [staying[pk] for pk in division if pk in staying])
            for division in tournament.system.next_season(
                StoredSeason(tournament), rankings.order(tournament)
            )
        ]
        players = list(dict.fromkeys(chain(*divisions)))
        made = dict(zip(players, admission.enter(new, players, by=by, note=note), strict=True))
        for number, division in enumerate(divisions if len(divisions) > 1 else (), 1):
            Entry.objects.filter(pk__in=[made[who].pk for who in division]).update(division=number)
        return new


def delete(tournament: Tournament, *, by: User, reason: str = "") -> None:
    """Delete a season that has not started. Cancel its invitations, and email who had accepted."""
    with locked(tournament, during={Stage.ENTERING}, code="already_started") as tournament:
        Invitation.objects.filter(entry__tournament=tournament).update(
            state=Invitation.State.WITHDRAWN
        )
        agreed = leagues.playing(tournament).filter(is_unasked=False).exclude(member__user=by)
        readers = filter(None, agreed.values_list("member__user", flat=True))
        facts = {"league": tournament.league_id, "name": tournament.name, "reason": reason}
        each = ((user, {"user": user, **facts}) for user in readers)
        enqueue_many(LeagueMail.DELETED, Priority.BULK, each)
        audit(Act.DELETED, tournament.league, by, detail=tournament.name, reason=reason)
        Tournament.objects.filter(pk=tournament.pk).delete()
        tournament.terms.delete()


def _dates(old: Tournament) -> dict[str, Any]:
    starts_at = None if old.in_person else timezone.now() + TIME_TO_ANSWER
    length = old.closes_at - old.started_at if old.closes_at and old.started_at else timedelta()
    closes_at = (starts_at or timezone.now()) + length if length > timedelta() else None
    return {"starts_at": starts_at, "closes_at": closes_at}
