"""A member's private concern about a game. It makes no event and no line in the league's log."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from splendor_site.accounts.models import User
from splendor_site.core.errors import Forbidden, NothingDone, TooMany
from splendor_site.core.rows import save
from splendor_site.mail.outbox.models import Priority
from splendor_site.mail.outbox.queue import enqueue_many
from tournaments.mail_kinds import LeagueMail
from tournaments.models import Concern, Table, Tournament
from tournaments.selectors import leagues, tables
from tournaments.services.core.locking import locked_league

MOST_A_DAY = 5


def report(tournament: Tournament, table: Table | None, *, by: User, text: str) -> Concern:
    """Store a concern and email the organizers. The same text about a table is stored once.

    Any member may report one, and so may the table's players after they have left the league.
    """
    with locked_league(tournament.league_id) as league:
        table = tournament.tables.filter(pk=table.pk).first() if table else None
        chair = tables.chair_of(by, table) if table else None
        if (member := chair.member if chair else leagues.member_of(by, league)) is None:
            raise Forbidden("not_a_member", _("Only members of the league can report a concern."))
        own = member.concerns.all()
        if same := own.filter(table=table, text=text, closed_at=None).first():
            return same
        if own.filter(at__gt=timezone.now() - timedelta(days=1)).count() >= MOST_A_DAY:
            raise TooMany("too_many_concerns", _("You can report five concerns a day."))
        made = tournament.concerns.create(table=table, member=member, text=text)
        organizers = league.organizers.values_list("pk", flat=True)
        each = ((user, {"concern": made.pk, "user": user}) for user in organizers)
        enqueue_many(LeagueMail.CONCERN, Priority.BULK, each)
        return made


def close(concern: Concern) -> Concern:
    with locked_league(concern.tournament.league_id):
        concern.refresh_from_db(fields=["closed_at"])
        if concern.closed_at:
            raise NothingDone(concern, _("That concern is already closed."))
        save(concern, closed_at=timezone.now())
        return concern
