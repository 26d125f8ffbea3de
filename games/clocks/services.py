"""Start, stop and update the clock of the seat on turn.

Except in `update_many`, `update_in_next_sweep` and `note_opened`, the caller holds the game's lock.
"""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import selectors
from games.clocks.clock_facts import FactLoader, at_the_start, awaits_opening
from games.clocks.deadline import ClockState, Notice, compute_clock
from games.models import Game, Seat
from games.notifications.mail_kinds import GameMail
from games.play.events import announce
from games.play.locking import locked
from splendor_site.core.timekeeping import NO_TIME
from splendor_site.mail.outbox import mailbox_backend, queue
from splendor_site.mail.outbox.models import MailboxItem, Message, Priority

FIELDS = [
    "deadline",
    "turn_due",
    "alarm_at",
    "clock_waits",
    "is_unreachable",
    "is_delayed",
    "clock_started_at",
    "clock_turn",
    "clock_extra",
    "clock_delayed_at",
    "clock_opened_at",
    "is_unopened",
    "warnings",
]
UPDATED_AT_ONCE = 200


def start(game: Game, seat: Seat, now: datetime) -> None:
    """Start the clock for this seat's turn. The caller saves the game."""
    game.clock_started_at, game.clock_turn = now, timedelta(seconds=game.terms.turn_seconds)
    game.clock_extra, game.clock_delayed_at, game.warnings = NO_TIME, None, 0
    game.clock_opened_at = None
    _write(game, compute_clock(replace(at_the_start(game, seat), shown=None), now), seat)


def stop(game: Game, turn: int, now: datetime) -> None:
    """Stop the clock and take any overtime from the seat's time bank. The caller saves the game."""
    if game.to_move is not None and game.clock_started_at:
        seat = game.seat_at(game.to_move)
        if (
            seat.reserve_seconds
            and now - game.clock_started_at > game.clock_turn + game.clock_extra
        ):
            drawn = compute_clock(FactLoader(game, seat, turn, now).facts(), now).drawn
            used = min(int(drawn.total_seconds()), seat.reserve_seconds)
            seat.reserve_seconds -= used
            seat.bank_used_seconds += used
            seat.save(update_fields=["reserve_seconds", "bank_used_seconds"])
    game.clock_started_at = None
    _write(game)


def update(game: Game, *, may_shorten: bool = False) -> ClockState:
    """Recompute and save the clock, and queue any turn email or reminder that is due.

    The deadline moves earlier only if `may_shorten` is set.
    """
    seat, now = game.seat_at(game.to_move or 0), timezone.now()
    if game.is_unopened and not mailbox_backend.keeps_all_mail():
        _email_again(game, seat)
    loader = FactLoader(game, seat, game.turn, now)
    facts = replace(loader.facts(), shown=None if may_shorten else game.deadline)
    _requeue_missing_emails(loader)
    _record_unreachable(loader)
    game.clock_delayed_at = facts.delayed_at  # Stored, so that a delay extends a turn only once.
    found = compute_clock(facts, now)
    if len(found.warnings) > found.warned and loader.takes_mail:
        owed_at = found.warnings[found.warned]
        facts = replace(facts, notices=[*facts.notices, Notice(owed_at)])
        found = compute_clock(facts, now)
        # If both the reminder and the last call are due, send only the last call.
        ids = {"seat": seat.pk, "turn": game.turn, "warning": len(found.warnings)}
        queue.enqueue_many(GameMail.REMINDER, Priority.TURN, [(seat.player_id, ids)], at=owed_at)
    game.warnings = max(len(found.warnings), found.warned)
    _write(game, found, seat)
    game.save(update_fields=FIELDS)
    return found


def note_opened(seat: Seat | None) -> None:
    """Start a clock that waits for this seat's player to open the game.

    The seat's game gets the new state of the clock, so that the caller shows it.
    """
    if not (seat and seat.index == seat.game.to_move and awaits_opening(seat.game, seat)):
        return
    with locked(seat.game_id) as game:
        if game.is_active and game.turn == seat.game.turn:
            game.clock_opened_at = game.clock_opened_at or timezone.now()
            update(game)
            for name in FIELDS:
                setattr(seat.game, name, getattr(game, name))


def update_many(games: QuerySet[Game], *, may_shorten: bool = False) -> None:
    """Update these games' clocks: the nearest deadlines now, and the others in the next sweep.

    The caller may hold other locks, so a locked game is skipped and updated after the commit. If
    that update is lost, its page is stale until its next alarm, which recomputes the clock before
    acting.
    """
    running = games.filter(status=Game.Status.ACTIVE).order_by("deadline")
    nearest = list(running.values_list("pk", flat=True)[:UPDATED_AT_ONCE])
    with transaction.atomic():
        free = selectors.games().select_for_update(of=["self"], no_key=True, skip_locked=True)
        locked_games = list(free.filter(pk__in=nearest))
        for game in locked_games:
            if game.is_active:
                update(game, may_shorten=may_shorten)
        for busy in set(nearest) - {game.pk for game in locked_games}:
            transaction.on_commit(partial(_update_alone, busy, may_shorten))
        if len(nearest) == UPDATED_AT_ONCE:
            update_in_next_sweep(running.exclude(pk__in=nearest))


@transaction.atomic
def update_in_next_sweep(games: QuerySet[Game]) -> None:
    """Set these games' alarms to now, so that the sweep updates them. Skip locked games."""
    now = timezone.now()
    later = games.filter(status=Game.Status.ACTIVE, alarm_at__gt=now).order_by()
    free = later.select_for_update(of=["self"], no_key=True, skip_locked=True)
    Game.objects.filter(pk__in=free.values("pk")).update(alarm_at=now)


def _update_alone(game_id: int, may_shorten: bool) -> None:
    with locked(game_id) as game:
        if game.is_active:
            update(game, may_shorten=may_shorten)


def _write(game: Game, found: ClockState | None = None, seat: Seat | None = None) -> None:
    game.deadline = found.deadline if found else None
    game.turn_due = found.turn_due if found else None
    game.alarm_at = found.alarm_at if found and seat and not seat.bot else None
    game.clock_waits = (found and found.waits) or ""
    game.is_unreachable = bool(found and found.is_unreachable)
    game.is_delayed = bool(found and found.is_delayed)
    game.is_unopened = bool(seat and awaits_opening(game, seat))
    game.clock_extra = found.extra if found else game.clock_extra


def _email_again(game: Game, seat: Seat) -> None:
    """Send the turn email again if it went to the mailbox page before the site could send email."""
    kept = MailboxItem.objects.filter(sent_at__gte=game.clock_started_at or game.created_at)
    if seat.player and kept.filter(recipient=seat.player.email).exists():
        ids = {"seat": seat.pk, "turn": game.turn, "asked": True}
        queue.enqueue_many(
            GameMail.TURN, Priority.TURN, [(seat.player_id, ids)], at=game.clock_started_at
        )


def _requeue_missing_emails(loader: FactLoader) -> None:
    """Queue a missing turn email and retry failed ones, since the clock waits for them."""
    if loader.lacks_turn_mail:
        ids = {"seat": loader.seat.pk, "turn": loader.turn}
        queue.enqueue_many(
            GameMail.TURN, Priority.TURN, [(loader.seat.player_id, ids)], at=loader.started_at
        )
    for message in loader.mail:
        if message.state == Message.State.FAILED and not message.blamed_at:
            queue.retry_failed(message)


def _record_unreachable(loader: FactLoader) -> None:
    """Record that the seat uses its one extension for being unreachable, and tell the others.

    If the failure turns out to have been the site's, the extension becomes available again.
    """
    game, seat = loader.game, loader.seat
    turn = game.turn if loader.blamed_at else None
    if not loader.may_be_excused or turn == seat.excused_turn:
        return
    seat.excused_turn = turn
    seat.save(update_fields=["excused_turn"])
    if turn:
        gone = game.position().departed
        others = {each.player_id for each in game.lineup if each.index not in gone}
        others |= set(game.terms.organizers.values_list("pk", flat=True))
        readers = sorted(filter(None, others - {seat.player_id}))
        each = ((user, {"user": user, "seat": seat.pk}) for user in readers)
        queue.enqueue_many(GameMail.UNREACHABLE, Priority.TURN, each)
        announce("game.unreachable", game, seat=seat.index, turn=turn)
