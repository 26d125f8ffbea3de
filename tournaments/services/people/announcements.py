"""Sending an announcement, or a test of one."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Event
from splendor_site.accounts.models import User
from splendor_site.accounts.services import invitations
from splendor_site.core.errors import Conflict, TooMany
from splendor_site.mail.outbox import recipients
from splendor_site.mail.outbox.models import Priority, Share
from splendor_site.mail.outbox.queue import enqueue, enqueue_many
from tournaments import markup, phrases
from tournaments.mail_kinds import LeagueMail
from tournaments.models import Act, Announcement, League
from tournaments.selectors import announcements
from tournaments.selectors.announcements import Addressee, Group, Reach
from tournaments.services.core.locking import locked_league
from tournaments.services.core.notifications import audit

ANNOUNCEMENTS_A_DAY = 10
TESTS_A_DAY = 20
To = Announcement.To


class Sent(NamedTuple):
    announcement: Announcement
    reach: Reach


def announce(
    league: League,
    subject: str,
    text: str,
    *,
    by: User,
    tournament: int | None = None,
    division: int | None = None,
    members: Collection[int] | None = None,
    show_address: bool = False,
    skip_over_limit: bool = False,
) -> Sent:
    """Store an announcement, and email it to the whole roster or to the group that is named.

    If it has more new addresses than its author may still email today, it raises `TooMany`, unless
    `skip_over_limit` is set.
    """
    with locked_league(league.pk):
        group = announcements.group(league, tournament, division, members)
        if _of_today(league).exclude(to=To.AUTHOR).count() >= ANNOUNCEMENTS_A_DAY:
            raise TooMany("too_many_announcements", _("A league can send ten announcements a day."))
        User.objects.select_for_update(no_key=True).get(pk=by.pk)  # Guards their daily limit.
        reach = announcements.reach(group.addressees, by)
        if reach.over_limit and not skip_over_limit:
            raise _over_limit(reach)
        invitations.count_as_contacted(by, reach.new_addresses)
        made = league.announcements.create(
            by=by,
            subject=subject,
            text=text,
            text_html=markup.html(text),
            to=group.to,
            tournament=group.tournament,
            division=group.division,
            recipients=len(reach.emailed),
            show_address=show_address,
        )
        _email(made, reach.emailed)
        _publish(made, group)
        return Sent(made, reach)


def send_test(
    league: League, subject: str, text: str, *, by: User, show_address: bool = False
) -> Announcement:
    """Email an announcement to its author alone. It is on no page and in no log."""
    with locked_league(league.pk):
        if not recipients.known(by.email).is_reachable:
            said = _("Emails to you are turned off or paused. Turn them on in your email settings.")
            raise Conflict("mail_stopped", said)
        if _of_today(league).filter(to=To.AUTHOR).count() >= TESTS_A_DAY:
            raise TooMany("too_many_tests", _("A league can send 20 tests a day."))
        made = league.announcements.create(
            by=by,
            subject=subject,
            text=text,
            text_html=markup.html(text),
            to=To.AUTHOR,
            recipients=1,
            show_address=show_address,
        )
        enqueue(LeagueMail.ANNOUNCEMENT, Priority.BULK, to=by.pk, announcement=made.pk, user=by.pk)
        return made


def _of_today(league: League) -> QuerySet[Announcement]:
    return league.announcements.filter(at__gt=timezone.now() - timedelta(days=1))


def _over_limit(reach: Reach) -> TooMany:
    message = _(
        "You can email %(most)s new addresses a day. This needs %(wanted)s, and you have %(left)s "
        "left. Leave out those over the limit, write to fewer people, or ask the site's staff."
    )
    left = len(reach.new_addresses)
    facts = {"most": invitations.NEW_ADDRESSES_A_DAY, "wanted": left + reach.over_limit}
    return TooMany("too_many_new_addresses", message % (facts | {"left": left}), 24 * 3600)


def _email(made: Announcement, emailed: list[Addressee]) -> None:
    def row(who: Addressee) -> tuple[int | None, dict[str, int]]:
        ids = {"announcement": made.pk}
        if who.invitation:
            ids["invitation"] = who.invitation.pk
        elif who.member and who.member.user_id:
            ids["user"] = who.member.user_id
        elif who.member:
            ids["member"] = who.member.pk
        return (who.account.pk if who.account else None), ids

    proven, unproven = [e for e in emailed if e.account], [e for e in emailed if not e.account]
    enqueue_many(LeagueMail.ANNOUNCEMENT, Priority.BULK, map(row, proven))
    enqueue_many(LeagueMail.ANNOUNCEMENT, Priority.BULK, map(row, unproven), share=Share.INVITED)


def _publish(made: Announcement, group: Group) -> None:
    """The whole league reads the log and the feed, so they name only what is for everyone."""
    league = made.league
    if group.to == To.ROSTER:
        data = {"league": league.pk, "announcement": made.pk}
        Event.objects.create(kind="league.announced", of_league=league.pk, data=data)
        audit(Act.ANNOUNCED, league, made.by, detail=made.subject)
    else:
        made.readers.add(*(each.member for each in group.addressees if each.member))
        detail = phrases.players(len(group.addressees))
        audit(Act.ANNOUNCED, group.tournament or league, made.by, detail=detail)
