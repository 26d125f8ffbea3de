"""Writing to a league's organizers, whose addresses the sender never sees."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from splendor_site.accounts.models import User
from splendor_site.core import rate_limits
from splendor_site.core.errors import Conflict, Invalid, NothingDone, TooMany
from splendor_site.mail.outbox.models import Priority, Share
from splendor_site.mail.outbox.queue import enqueue_many
from tournaments.mail_kinds import LeagueMail
from tournaments.models import League, OrganizerMessage
from tournaments.selectors import leagues
from tournaments.services.core.locking import locked_league

DAY = 24 * 3600
# The most messages in a day.
FROM_ONE_SENDER, FROM_ONE_CLIENT, FROM_ALL_OUTSIDERS = 5, 10, 20


def write(
    league: League, text: str, *, by: User | None, client: str, email: str = ""
) -> OrganizerMessage:
    """Store a message, and email it to each organizer.

    Answers go to the sender's account, or for a visitor to `email`. `client` is their IP address.
    Outsiders share a limit of their own, so that they cannot crowd out the members.
    """
    if not (by or email):
        raise Invalid(_("Enter your email address, so that the organizers can answer."))
    with locked_league(league.pk):
        organizers = list(league.organizers.filter(is_active=True).values_list("pk", flat=True))
        if not organizers:
            raise Conflict("no_organizer", _("The league has no organizer."))
        today = league.messages.filter(at__gt=timezone.now() - timedelta(seconds=DAY))
        own = today.filter(Q(sender=by) if by else Q(sender=None, email=email))
        if earlier := own.filter(text=text).first():
            raise NothingDone(earlier, _("You have already sent this message."))
        if own.count() >= FROM_ONE_SENDER:
            raise _too_many(_("You can write to the organizers five times a day."))
        is_member = leagues.is_in_league(by, league)
        if not is_member and (
            today.filter(is_from_member=False).count() >= FROM_ALL_OUTSIDERS
            or rate_limits.wait_for(f"to-organizers:{client}", FROM_ONE_CLIENT, DAY)
        ):
            raise _too_many(_("Too many messages from visitors today. Try again tomorrow."))
        made = league.messages.create(
            sender=by, is_from_member=is_member, email=(by.email or "") if by else email, text=text
        )
        each = ((user, {"message": made.pk, "user": user}) for user in organizers)
        share = "" if is_member else Share.VISITOR
        enqueue_many(LeagueMail.TO_ORGANIZERS, Priority.BULK, each, share=share)
        return made


def _too_many(message: str) -> TooMany:
    return TooMany("too_many_messages", message, retry_after=DAY)
