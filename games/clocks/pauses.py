"""Give players more time: after an outage, during a league's pause, or as an extension."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clocks import clock_jumps, outages
from games.clocks import services as clocks
from games.models import Game, Heartbeat, Pause, Seat, Terms
from games.notifications.mail_kinds import GameMail
from games.play.events import announce
from games.play.locking import locked
from splendor_site.accounts.models import Invitation
from splendor_site.core.errors import Conflict
from splendor_site.core.timekeeping import Span
from splendor_site.mail.outbox import queue
from splendor_site.mail.outbox.models import Message, Priority

logger = logging.getLogger(__name__)

BEAT = timedelta(seconds=0.9)
MOST_GRANTED = timedelta(days=14)
LONGEST_EXTENSION = timedelta(days=90)
BETWEEN_MAILS = timedelta(hours=1)


def beat() -> None:
    """Record that the site is up. If the last heartbeat is too old, store the gap as an outage."""
    last, now = Heartbeat.last(), timezone.now()
    if last is None:
        Heartbeat.objects.get_or_create(pk=1, defaults={"at": now, "dates_as_of": now})
    elif now - last >= BEAT or last - now > Heartbeat.LONGEST_SKEW:
        with transaction.atomic():
            # If two workers race, one wins here. The other blocks until the outage is committed.
            if not Heartbeat.objects.filter(pk=1, at=last).update(at=now):
                return
            had_jumped = clock_jumps.correct(last, now)
            if is_outage := now - last > Heartbeat.LONGEST_GAP:
                logger.warning("The site was down for %s, which the clocks get back.", now - last)
                Pause.objects.create(began_at=last, ended_at=now)
            _move_invitations(now)
        if is_outage or had_jumped:
            clocks.update_many(Game.objects.all())


def give_back_since(backed_up_at: datetime) -> None:
    """After a restore, store the time since the backup as an outage, however short it is."""
    now = timezone.now()
    since = min(*Heartbeat.outage(backed_up_at) or [backed_up_at], now)
    with transaction.atomic():
        Pause.objects.create(began_at=since, ended_at=now)
        Heartbeat.objects.update_or_create(
            pk=1, defaults={"at": now}, create_defaults={"at": now, "dates_as_of": since}
        )
        _move_invitations(now)
    clocks.update_many(Game.objects.all())


def pause(terms: QuerySet[Terms]) -> None:
    """Pause the clocks of all games under these terms. Moves can still be made."""
    terms.filter(paused_at=None).update(paused_at=timezone.now())
    clocks.update_many(Game.objects.filter(terms__in=terms))


@transaction.atomic
def resume(terms: QuerySet[Terms]) -> None:
    now = timezone.now()
    for each in terms.select_for_update(of=["self"], no_key=True):
        if each.paused_at:
            each.pauses.create(began_at=each.paused_at, ended_at=now)
    terms.update(paused_at=None)
    clocks.update_many(Game.objects.filter(terms__in=terms))


def excuse_late_reading(game: Game, seat: Seat, arrived_at: datetime) -> None:
    """Give the player on turn back the time for which their reply was unread.

    The caller holds the game's lock.
    """
    unread = Span(max(arrived_at, game.clock_started_at or arrived_at), timezone.now())
    # One poll's delay is not given back, or a stream of replies could stop a clock.
    is_late = unread.length > 2 * timedelta(seconds=settings.IMAP_POLL_SECONDS)
    if is_late and seat.index == game.to_move:
        game.pauses.create(began_at=unread.start, ended_at=unread.end)


def grant(seat: Seat, seconds: int, turn: int | None = None) -> Game:
    """Let a waiting opponent give the player on turn more time.

    Raise `Conflict` if `turn` is given and is over, if the seat is not a waiting opponent, or if
    the turn would get too much extra time.
    """
    with locked(seat.game_id) as game:
        seat = game.seat_with(seat.pk)
        if game.is_active and turn not in {None, game.turn}:
            raise Conflict("stale_turn", _("That turn is over, so nobody was given more time."))
        if seat.index == game.to_move or seat.index in game.position().departed:
            raise Conflict("not_an_opponent", _("Only a waiting opponent can give more time."))
        if game.clock_extra + timedelta(seconds=seconds) > MOST_GRANTED:
            raise Conflict("too_much_time", _("A turn can be given at most 14 more days."))
        return extend(game.pk, seconds, seat)


def extend(game_id: int, seconds: int, giver: Seat | None = None) -> Game:
    """Add time to the current turn and email its player. No `giver` means an organizer."""
    with locked(game_id) as game:
        if not game.is_active:
            raise Conflict("game_over", _("No clock is running in this game."))
        game.clock_extra += timedelta(seconds=seconds)
        clocks.update(game)
        announce("game.extended", game, seat=game.to_move, seconds=seconds)
        _tell_of_more_time(game, giver)
        return game


def _tell_of_more_time(game: Game, giver: Seat | None) -> None:
    """Queue the email about extra time. It replaces an unsent one, which may be out of date."""
    seat = game.seat_at(game.to_move or 0)
    if seat.player_id and not seat.bot:
        earlier = Message.objects.filter(kind=GameMail.MORE_TIME, topic=queue.topic(seat=seat.pk))
        queue.withdraw(earlier.filter(attempts=0))
        ids = {"seat": seat.pk, "turn": game.turn, "giver": giver.pk if giver else 0}
        queue.enqueue_sparingly(
            GameMail.MORE_TIME, Priority.BULK, ids, to=seat.player_id, gap=BETWEEN_MAILS
        )


def _move_invitations(now: datetime) -> None:
    """Postpone the expiry of open invitations by the outages since this last ran."""
    behind = Heartbeat.objects.filter(outages.outdating("dates_as_of", now)).first()
    if behind:
        unanswered = Invitation.objects.filter(state=Invitation.State.OPEN)
        outages.move(unanswered, "expires_at", outages.since(behind.dates_as_of, now))
        Heartbeat.objects.update(dates_as_of=now)
