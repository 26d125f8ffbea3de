"""Telling a player that it is their turn: by the open board, then by push, then by mail.

A mail that is put off is an outbox row like any other, owed later. If it comes to be needed,
`evidence` gives back the time for which it waited.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Device, Game, Push, Seat
from games.notifications import mail_settings
from games.notifications.mail_kinds import GameMail
from splendor_site.core.timekeeping import NO_TIME
from splendor_site.core.wake import wake
from splendor_site.mail.outbox import queue
from splendor_site.mail.outbox.models import Message, Priority

# Someone who plays against bots alone is usually still at the page.
AFTER_BOTS = timedelta(minutes=10)
AFTER_BOARD = timedelta(minutes=5)
AFTER_PUSH = timedelta(hours=2)
PARTS_OF_A_TURN = 10  # Neither of those two waits is longer than one of these.


def promise(game: Game, seat: Seat, now: datetime) -> None:
    """For a turn whose clock has just started."""
    if all(other.bot or other == seat for other in game.lineup):
        at = now + AFTER_BOTS
    else:
        at = now + _shortened(AFTER_BOARD, game) * seat.has_board_in_view
    _promise([seat], at)


def promise_first(seats: Sequence[Seat], now: datetime) -> None:
    """For many new games, of which nobody has a page open yet."""
    _promise([seat for seat in seats if seat.player_id], now)


def mail_now(seat: Seat, turn: int) -> None:
    """The push for which the mail waited has reached no device."""
    now = timezone.now()
    own = Message.objects.pending().filter(kind=GameMail.TURN, topic=queue.topic(seat=seat.pk))
    queue.reschedule(own.filter(ids__turn=turn, owed_at__gt=now), now)
    wake("outbox.deliver")


def _promise(seats: Sequence[Seat], at: datetime) -> None:
    pushed, by_wait = _push(seats, at), defaultdict[timedelta, list[Seat]](list)
    for seat in seats:
        by_wait[_after_push(seat) if seat in pushed else NO_TIME].append(seat)
    for wait, alike in by_wait.items():
        each = ({"seat": seat.pk, "turn": seat.game.turn} for seat in alike)
        queue.enqueue_many(GameMail.TURN, Priority.TURN, each, at=at + wait)


def _push(seats: Sequence[Seat], at: datetime) -> set[Seat]:
    """Promise a push to each who takes any. Returns those for whose push the mail can wait."""
    takers = [seat for seat in seats if seat.player and seat.player.has_had_push]
    if not takers:
        return set()
    devices = defaultdict[int | None, list[Device]](list)
    for device in Device.objects.filter(player__in=[seat.player_id for seat in takers]):
        devices[device.player_id].append(device)
    told = {seat: [d for d in devices[seat.player_id] if d.is_for(seat)] for seat in takers}
    pushes = [Push(seat=s, turn=s.game.turn, owed_at=at, due_at=at) for s in told if told[s]]
    if Push.objects.bulk_create(pushes) and at <= timezone.now():
        wake("push.deliver")
    return {seat for seat in told if not all(device.failing_since for device in told[seat])}


def _after_push(seat: Seat) -> timedelta:
    """A digest is late enough, and its promise must not miss the morning."""
    is_digested = seat.player and mail_settings.suits_digest(seat.player, seat.game)
    return NO_TIME if is_digested else _shortened(AFTER_PUSH, seat.game)


def _shortened(wait: timedelta, game: Game) -> timedelta:
    return min(wait, game.clock_turn / PARTS_OF_A_TURN)
