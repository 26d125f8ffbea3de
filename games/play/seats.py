"""A player's actions besides moving: chat, notes, a new link, allowing spectators."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Remark, Seat, Terms
from games.notifications import player_links, push_hooks
from games.notifications.mail_kinds import GameMail
from games.play import talk
from games.play.locking import locked
from games.signals import talk_reported
from splendor_site.core.errors import Conflict, Invalid, TooMany
from splendor_site.core.links import new_secret
from splendor_site.core.text import one_line
from splendor_site.mail.outbox.models import Priority
from splendor_site.mail.outbox.queue import enqueue

LONGEST_NOTES = 5000
REMARKS_AN_HOUR = 30


@transaction.atomic
def replace_link(seat: Seat) -> None:
    """Revoke every link to this seat. The new one is emailed, and not shown to the requester."""
    seat.secret = new_secret()
    seat.save(update_fields=["secret"])
    push_hooks.push().revoke_seat_links([seat])
    player_links.end(seat.player_id)
    enqueue(GameMail.NEW_LINK, Priority.AWAITED, to=seat.player_id, seat=seat.pk)


def say(seat: Seat, text: str) -> Remark:
    text = one_line(text)
    if not 0 < len(text) <= Remark.LONGEST:
        raise Invalid(_("A message must have 1 to %(most)s characters.") % {"most": Remark.LONGEST})
    with locked(seat.game_id) as game:
        lately = seat.remarks.filter(at__gt=timezone.now() - timedelta(hours=1))
        if lately.count() >= REMARKS_AN_HOUR:
            raise TooMany("too_much_talk", _("Too many messages. Try again in an hour."))
        return talk.add(game, seat, text)


@transaction.atomic
def report_talk(seat: Seat, remark: int) -> None:
    """Report an opponent's remark to staff, without telling its author."""
    theirs = Remark.objects.filter(pk=remark, game=seat.game_id).exclude(seat=seat)
    if not theirs.exists():
        raise Invalid(_("Choose an opponent's message from this game."))
    if theirs.filter(reported_at=None).update(reported_at=timezone.now()):
        talk_reported.send(Remark)


def mute(seat: Seat, *, muted: bool) -> None:
    seat.muted = muted
    seat.save(update_fields=["muted"])


def keep_notes(seat: Seat, notes: str, *, before: str | None = None) -> bool:
    """Save notes that were edited from `before`. Return whether they had to be merged.

    If other notes were saved in the meantime, those stay, and the new lines go below them.
    """
    with locked(seat.game_id) as game:
        saved = game.seat_with(seat.pk).notes
        is_stale = before is not None and _lines(saved) not in (_lines(before), _lines(notes))
        if is_stale:
            known = {*_lines(saved), *_lines(before or "")}
            added = [line for line in _lines(notes) if line not in known]
            notes = "\n".join([saved, *added] if saved else added)
        if len(notes) > LONGEST_NOTES:
            said = _("Notes can have at most %(most)s characters.")
            if is_stale:
                said = _("With the notes from another page, these are over %(most)s characters.")
            raise Invalid(said % {"most": LONGEST_NOTES})
        seat.notes = notes
        seat.save(update_fields=["notes"])
        return is_stale


def _lines(notes: str) -> list[str]:
    return notes.strip().splitlines()


def allow_watching(seat: Seat, *, allowed: bool) -> None:
    """Set whether this seat allows spectators. A casual game is public while all players do."""
    with locked(seat.game_id) as game:
        if not game.terms.is_casual:
            raise Conflict("league_decides", _("The league decides who can watch its games."))
        seat.allows_watching = allowed
        seat.save(update_fields=["allows_watching"])
        public = not game.seats.exclude(player=None).filter(allows_watching=False).exists()
        game.terms.visibility = Terms.Visibility.PUBLIC if public else Terms.Visibility.PRIVATE
        game.terms.save(update_fields=["visibility"])
