"""An organizer's reminder to a player."""

from math import ceil

from django.utils import timezone
from django.utils.translation import gettext as _

from games import selectors
from games.presenting import words
from splendor_site.accounts.models import User
from splendor_site.core.errors import Conflict, NothingDone, TooMany
from splendor_site.core.rows import save
from splendor_site.mail.outbox.models import Priority
from splendor_site.mail.outbox.queue import enqueue
from tournaments import stages
from tournaments.mail_kinds import LeagueMail
from tournaments.models import Act, Entry, Member
from tournaments.selectors import attention
from tournaments.services.core.locking import locked_entry
from tournaments.services.core.notifications import audit


def remind(entry: Entry, *, by: User, note: str = "") -> Entry:
    """Email the player the note and their waiting games in this league.

    Raises as `recipient` does, and `NothingDone` if there is neither a note nor a waiting game.
    """
    with locked_entry(entry, during=stages.UNSIGNED) as entry:
        member, player = recipient(entry)
        is_awaited = selectors.turns_of(player).filter(terms__of_league=member.league_id).exists()
        if not (is_awaited or note):
            raise NothingDone(entry, _("No game is waiting for %s, so nothing was sent.") % member)
        save(member, reminded_at=timezone.now(), reminder_note=note)
        ids = {"user": player.pk, "member": member.pk, "by": by.pk}
        enqueue(LeagueMail.REMINDER, Priority.TURN, to=player.pk, **ids)
        audit(Act.REMINDED, entry.tournament, by, member=member)
        return entry


def recipient(entry: Entry) -> tuple[Member, User]:
    """Return whom a reminder would go to now.

    Raises `TooMany` if the league has reminded them in the last day, and `Conflict` if they do not
    play or get no email. A player who has left still plays while a game of the season awaits them.
    """
    member, player = entry.member, entry.player
    if not (member and player):
        raise Conflict("not_playing", _("That player does not play online in this season."))
    turns = selectors.turns_of(player).filter(terms=entry.tournament.terms_id)
    if not (entry.is_active or turns.exists()):
        raise Conflict("not_playing", _("%s is not playing in this season.") % member)
    if again_at := member.next_reminder_at:
        said = _("%(name)s was reminded in the last day. You can try again on %(when)s.")
        wait = ceil((again_at - timezone.now()).total_seconds())
        raise TooMany("reminded", said % {"name": member, "when": words.when(again_at)}, wait)
    if attention.unreachable([entry]):
        raise Conflict("unreachable", _("Our emails do not reach %s.") % member)
    return member, player
