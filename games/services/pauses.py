"""Time that is given to players: after an outage, in a league's pause, or as a favour."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet, Value
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Heartbeat, Seat, Terms
from games.refusals import Conflict
from games.services import clocks
from games.services.events import announce
from games.services.locking import locked
from games.timekeeping import Span

logger = logging.getLogger(__name__)

BEAT = timedelta(seconds=0.9)
MOST_GRANTED = timedelta(days=14)
LONGEST_EXTENSION = timedelta(days=90)


def beat() -> datetime:
    """Note that the site is up, giving back any time for which it was not. Returns that moment."""
    last, now = Heartbeat.last(), timezone.now()
    if last is None:
        Heartbeat.objects.get_or_create(pk=1, defaults={"at": now})
    elif abs(now - last) >= BEAT:
        with transaction.atomic():
            # Of two sweeps one wins here, and the other waits until the time is given back.
            is_ours = Heartbeat.objects.filter(pk=1, at=last).update(at=now)
            if is_ours and now - last > Heartbeat.LONGEST_GAP:
                logger.warning("The site was down for %s, which the clocks get back.", now - last)
                _give_back(Game.objects.all(), Span(last, now))
    return now


@transaction.atomic
def give_back_since(backed_up_at: datetime) -> None:
    """After a restore, however short the gap."""
    now = timezone.now()
    since = min(Heartbeat.outage(backed_up_at) or [backed_up_at])
    _give_back(Game.objects.all(), Span(min(since, now), now))
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": now})


def catch_up(game: Game) -> None:
    """Move the deadline by any time for which the turn's mail has been held up."""
    if (promised := game.deadline) is None or game.terms.paused_at:
        return
    clocks.refresh(game, timezone.now())
    if (
        game.deadline and game.deadline > promised
    ):  # No lock: it counts only if nothing has changed.
        unchanged = Game.objects.filter(pk=game.pk, sequence=game.sequence, deadline=promised)
        unchanged.update(deadline=game.deadline)
    else:
        game.deadline = promised


def pause(terms: QuerySet[Terms]) -> None:
    """Moves can still be made, but no clock runs."""
    terms.filter(paused_at=None).update(paused_at=timezone.now())


@transaction.atomic
def resume(terms: QuerySet[Terms]) -> None:
    now = timezone.now()
    for each in terms.select_for_update(of=["self"], no_key=True):
        if each.paused_at:
            _give_back(each.games.all(), Span(each.paused_at, now))
            each.games.filter(status=Game.Status.ACTIVE, awaits_bot=False).update(alarm_at=now)
    terms.update(paused_at=None)


def grant(seat: Seat, seconds: int) -> Game:
    """An opponent's favour to the player on turn."""
    with locked(seat.game_id) as game:
        seat = game.seat_with(seat.pk)
        if seat.index == game.to_move or seat.index in game.position().departed:
            raise Conflict("not_an_opponent", _("Only a waiting opponent can give more time."))
        if game.clock_extra + timedelta(seconds=seconds) > MOST_GRANTED:
            raise Conflict("too_much_time", _("A turn can be given at most 14 more days."))
        return extend(game.pk, seconds)


def extend(game_id: int, seconds: int) -> Game:
    with locked(game_id) as game:
        if not game.is_active:
            raise Conflict("game_over", _("No clock is running in this game."))
        game.clock_extra += timedelta(seconds=seconds)
        game.warnings = min(game.warnings, clocks.REMINDED)  # The new deadline gets its last call.
        clocks.refresh(game, timezone.now())
        game.save(update_fields=clocks.FIELDS)
        announce("game.extended", game, seat=game.to_move, seconds=seconds)
        return game


def _give_back(games: QuerySet[Game], lost: Span) -> None:
    """In two statements however many games there are. Each alarm works out the exact deadline."""
    running = games.filter(status=Game.Status.ACTIVE)
    since_start = Value(lost.end) - F("clock_started_at")
    for those, gift in (
        (running.filter(clock_started_at__lte=lost.start), Value(lost.end - lost.start)),
        (
            running.filter(clock_started_at__gt=lost.start, clock_started_at__lt=lost.end),
            since_start,
        ),
    ):
        those.update(**{name: F(name) + gift for name in ("clock_extra", "deadline", "alarm_at")})
