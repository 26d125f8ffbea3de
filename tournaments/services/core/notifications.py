"""Reporting a change: as an event, in the league's log, by email, and to the sweep."""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone

from games.models import Event
from splendor_site.accounts.models import User
from splendor_site.core.phrases import Text
from splendor_site.core.rows import save
from splendor_site.core.wake import wake
from splendor_site.mail.outbox.models import Message, Priority
from splendor_site.mail.outbox.queue import enqueue_many, topic
from tournaments.mail_kinds import LeagueMail, ToOrganizers, ToPlayer
from tournaments.models import Act, AuditLine, Entry, League, Member, Table, Tournament


def event(
    kind: str, tournament: Tournament, player: User | None = None, /, **data: object
) -> Event:
    """Return an unsaved event, for the API's feed and for webhooks."""
    data = {"tournament": tournament.pk, **data}
    return Event(kind=kind, terms_id=tournament.terms_id, player=player, data=data)


def announce(
    kind: str, tournament: Tournament, *, player: User | None = None, **data: object
) -> None:
    """Save an event, for the API's feed and for webhooks."""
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
    """Add a line to the league's log. With `by=None`, it is marked as automatic.

    `detail` and `reason` are either text that a person typed, or one of `tournaments.phrases`.
    """
    line = AuditLine(act=act, by=by, automatic=by is None, member=member, table=table)
    if isinstance(where, Tournament):
        line.league_id, line.tournament = where.league_id, where
    else:
        line.league = where
    line.detail, line.reason = detail, reason
    line.save()


def tell_players(entries: Iterable[int], what: ToPlayer, *, share: str = "", **ids: int) -> None:
    """Queue an email to the player of each entry."""
    entries = list(entries)
    users = dict(Entry.objects.filter(pk__in=entries).values_list("pk", "member__user"))
    each = ((users.get(entry), {"entry": entry, "what": what, **ids}) for entry in entries)
    enqueue_many(LeagueMail.ENTRY_NOTICE, Priority.BULK, each, share=share)


def latest_notices(
    entries: Iterable[int], kinds: Iterable[ToPlayer], since: datetime
) -> dict[int, str]:
    """Return the latest of these kinds of email that is sent or queued for each entry."""
    found = Message.objects.filter(
        kind=LeagueMail.ENTRY_NOTICE,
        topic__in=[topic(entry=entry) for entry in entries],
        state__in=[Message.State.PENDING, Message.State.SENT],
        created_at__gte=since,
    )
    rows, wanted = found.order_by("pk").values_list("ids", flat=True), set(kinds)
    return {ids["entry"]: ids["what"] for ids in rows if ids["what"] in wanted}


def tell_organizers(tournament: Tournament, what: ToOrganizers, **ids: int | str) -> None:
    """Queue an email to each of the league's organizers."""
    organizers = tournament.league.organizers.values_list("pk", flat=True)
    each = (
        (user, {"tournament": tournament.pk, "user": user, "what": what, **ids})
        for user in organizers
    )
    enqueue_many(LeagueMail.ORGANIZER_NOTICE, Priority.BULK, each)


def request_sweep(tournament: Tournament, *, stale: bool = False) -> None:
    """Make the sweep look at this season soon. With `stale`, it also recomputes the standings."""
    save(tournament, alarm_at=timezone.now(), **({"standings_stale": True} if stale else {}))
    wake("tournaments.sweep")
