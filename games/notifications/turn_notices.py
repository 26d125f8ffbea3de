"""Queue the push notification and the email that tell a player that it is their turn.

The email is postponed if the player has the board open or gets a push. If it is still needed then,
`clock_facts` gives the player that time back.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Game, Seat
from games.notifications import first_turns, mail_settings, push_hooks
from games.notifications.mail_kinds import GameMail
from splendor_site.core.timekeeping import NO_TIME
from splendor_site.core.wake import wake
from splendor_site.mail.outbox import queue
from splendor_site.mail.outbox.models import Message, Priority

# Someone who plays against bots alone is usually still at the page.
AFTER_BOTS = timedelta(minutes=10)
AFTER_BOARD = timedelta(minutes=5)
AFTER_PUSH = timedelta(hours=2)
PARTS_OF_A_TURN = 10  # AFTER_BOARD and AFTER_PUSH are each capped at a tenth of the turn.


def queue_turn(game: Game, seat: Seat, now: datetime) -> None:
    """Queue the notifications for a turn whose clock has just started."""
    if all(other.bot or other == seat for other in game.lineup):
        at = now + AFTER_BOTS
    elif seat.has_board_in_view:
        at = now + _shortened(AFTER_BOARD, game)
    else:
        at = now
    _queue_notifications([seat], at)


def queue_first_turns(seats: Sequence[Seat], now: datetime) -> None:
    """Queue the notifications for the first turns of new games, which nobody has open yet."""
    players = dict.fromkeys(seat.player_id for seat in seats if seat.player_id)
    _queue_notifications(
        [seat for seat in seats if seat.player_id], now, first_turns.slots(players)
    )


def mail_now(seat: Seat, turn: int) -> None:
    """Send a postponed turn email now, because the push reached no device."""
    now = timezone.now()
    own = Message.objects.pending().filter(kind=GameMail.TURN, topic=queue.topic(seat=seat.pk))
    queue.reschedule(own.filter(ids__turn=turn, owed_at__gt=now), now)
    wake("outbox.deliver")


def _queue_notifications(
    seats: Sequence[Seat], at: datetime, slots: Mapping[int, datetime] = {}
) -> None:
    pushed = push_hooks.push().enqueue_turns(seats, at)
    by_wait = defaultdict[timedelta, list[Seat]](list)
    for seat in seats:
        by_wait[_after_push(seat) if seat in pushed else NO_TIME].append(seat)
    for wait, alike in by_wait.items():
        each = ((seat.player_id, {"seat": seat.pk, "turn": seat.game.turn}) for seat in alike)
        queue.enqueue_many(GameMail.TURN, Priority.TURN, each, at=at + wait, held_until=slots)


def _after_push(seat: Seat) -> timedelta:
    """Return how long the email waits after a push.

    There is no wait for a player who takes a digest, or the turn could miss the next digest.
    """
    is_digested = seat.player and mail_settings.suits_digest(seat.player, seat.game)
    return NO_TIME if is_digested else _shortened(AFTER_PUSH, seat.game)


def _shortened(wait: timedelta, game: Game) -> timedelta:
    return min(wait, game.clock_turn / PARTS_OF_A_TURN)
