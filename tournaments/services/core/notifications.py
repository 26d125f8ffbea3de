"""Telling of a change: to the feed, to the audit log, by mail, and to the sweep."""

from collections.abc import Iterable

from django.utils import timezone

from games.models import Event
from splendor_site.accounts.models import User
from splendor_site.core.phrases import Text
from splendor_site.core.rows import save
from splendor_site.core.wake import wake
from splendor_site.mail.outbox.models import Priority
from splendor_site.mail.outbox.queue import enqueue_many
from tournaments.mail_kinds import LeagueMail, ToOrganizers, ToPlayer
from tournaments.models import Act, AuditLine, Entry, League, Member, Table, Tournament


def event(
    kind: str, tournament: Tournament, player: User | None = None, /, **data: object
) -> Event:
    data = {"tournament": tournament.pk, **data}
    return Event(kind=kind, terms_id=tournament.terms_id, player=player, data=data)


def announce(
    kind: str, tournament: Tournament, *, player: User | None = None, **data: object
) -> None:
    event(kind, tournament, player, **data).save()


def audit(
    act: Act,
    where: League | Tournament,
    by: User | None,
    *,
    member: Member | None = None,
    table: Table | None = None,
    detail: Text = "",
    reason: Text = "",
) -> None:
    """With nobody as `by`, the site did it by itself."""
    line = AuditLine(act=act, by=by, automatic=by is None, member=member, table=table)
    if isinstance(where, Tournament):
        line.league_id, line.tournament = where.league_id, where
    else:
        line.league = where
    line.detail, line.reason = detail, reason
    line.save()


def tell_players(entries: Iterable[int], what: ToPlayer, *, share: str = "", **ids: int) -> None:
    entries = list(entries)
    users = dict(Entry.objects.filter(pk__in=entries).values_list("pk", "member__user"))
    each = ((users.get(entry), {"entry": entry, "what": what, **ids}) for entry in entries)
    enqueue_many(LeagueMail.ENTRY_NOTICE, Priority.BULK, each, share=share)


def tell_organizers(tournament: Tournament, what: ToOrganizers, **ids: str) -> None:
    organizers = tournament.league.organizers.values_list("pk", flat=True)
    each = (
        (user, {"tournament": tournament.pk, "user": user, "what": what, **ids})
        for user in organizers
    )
    enqueue_many(LeagueMail.ORGANIZER_NOTICE, Priority.BULK, each)


def call_sweep(tournament: Tournament, *, stale: bool = False) -> None:
    """Have the sweep see what follows from a change. With `stale`, new standings do."""
    save(tournament, alarm_at=timezone.now(), **({"standings_stale": True} if stale else {}))
    wake("tournaments.sweep")
