"""The emails about a turn, its reminders, extra time, and the result of a game."""

import logging
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games import hooks, rules, selectors
from games.clocks import deadline
from games.clocks import services as clocks
from games.mail.seat_email import to_seat
from games.models import Game, Seat
from games.notifications import combined_turns, mail_settings
from games.notifications.mail_kinds import GameMail
from games.play import talk
from games.presenting import move_descriptions, results, words
from games.presenting.board_layout import Scene
from games.selectors import Sight
from splendor_site.accounts.models import User
from splendor_site.core.links import absolute
from splendor_site.mail.outbox.compose import Mail
from splendor_site.mail.outbox.models import Fault
from splendor_site.mail.outbox.queue import renders

logger = logging.getLogger(__name__)


@renders(GameMail.TURN, about=Seat)
def your_turn(seat: int, turn: int, asked: bool = False) -> Mail | Fault | None:
    seen = _on_turn(seat, turn)
    if not (seen and seen.you and seen.you.player):
        return None
    if not asked and (why_not := _reason_to_skip(seen.you.player, seen)):
        return why_not
    return _board(seen, _("Your turn against %(names)s: turn %(turn)s of game %(game)s"))


@renders(GameMail.REMINDER, about=Seat)
def reminder(seat: int, turn: int, warning: int) -> Mail | None:
    """Render a reminder or last call. Return None if the turn is over or the warning is stale."""
    seen = _on_turn(seat, turn)
    if not seen or seen.game.warnings != warning:
        return None
    if warning == deadline.LAST_CALL:
        subject = _("Last call against %(names)s: turn %(turn)s of game %(game)s")
        return _board(seen, subject, _("Last call: your time is nearly up."))
    subject = _("Reminder: your turn against %(names)s, turn %(turn)s of game %(game)s")
    return _board(seen, subject, _("A reminder: it is still your turn."))


def _on_turn(seat: int, turn: int) -> Sight | None:
    seen = selectors.sight_from(seat)
    if seen.your_turn and seen.game.turn == turn:
        seen = with_current_clock(seen)
    return seen if seen.your_turn and seen.game.turn == turn else None


def with_current_clock(seen: Sight) -> Sight:
    """Return the sight with its deadline recomputed, since sending an email late postpones it."""
    game = seen.game
    if not (seen.you and seen.your_turn and game.clock_started_at):
        return seen
    # Skip a delay that is too small to matter here. The game's next alarm counts it exactly.
    if timezone.now() - game.clock_started_at <= min(game.clock_turn / 100, timedelta(minutes=1)):
        return seen
    clocks.update_many(Game.objects.filter(pk=game.pk))
    return selectors.sight_from(seen.you.pk)


def _board(seen: Sight, subject: str, lead: str = "") -> Mail | None:
    if seen.you and seen.you.plan_note:
        lead = " ".join([lead or _("It is your turn."), str(seen.you.plan_note)])
    game, context = seen.game, board_context(seen) | {"lead": lead, "is_reminder": bool(lead)}
    facts = {"names": words.listed(seen.opponents), "turn": game.turn, "game": game.pk}
    return to_seat(seen, subject % facts, "games/turn", context, turn=game.turn)


def board_context(seen: Sight) -> dict[str, object]:
    recap = selectors.recap(seen.game, seen.you)
    return {
        "scene": Scene(seen, recap.news),
        "news": move_descriptions.tell(seen, recap.news),
        "talk": talk.carry(seen, recap),
        "suggestion": rules.suggestion(seen.view) if seen.your_turn else "",
    }


def _reason_to_skip(player: User, seen: Sight) -> Fault | None:
    """Return why this turn gets no email of its own, or None if it gets one.

    If a digest or a combined email replaces it, that one is queued.
    """
    if player.turn_mail == User.TurnMail.DIGEST:
        return Fault.IN_DIGEST if mail_settings.leave_to_digest(player, seen.game) else None
    if player.turn_mail != User.TurnMail.EVERY:
        return Fault.UNWANTED
    return Fault.MERGED if combined_turns.absorbs(player) else None


@renders(GameMail.MORE_TIME)
def more_time(seat: int, turn: int, giver: int = 0) -> Mail | None:
    """Tell the player that they were given more time. No `giver` means an organizer."""
    if not (seen := _on_turn(seat, turn)):
        return None
    facts = {
        "name": seen.game.seat_with(giver).name if giver else _("An organizer"),
        "extra": words.roughly(int(seen.game.clock_extra.total_seconds())),
    }
    lead = _("%(name)s has given you more time. In all, this turn has %(extra)s extra.") % facts
    return _board(seen, _("More time against %(names)s: turn %(turn)s of game %(game)s"), lead)


@renders(GameMail.RESULT)
def result(seat: int) -> Mail | None:
    seen = selectors.sight_from(seat)
    if not (outcome := seen.outcome):
        return None
    verdict = results.headline(seen, outcome)
    facts = {"verdict": verdict, "names": words.listed(seen.opponents), "game": seen.game.pk}
    subject = _("%(verdict)s: the result of game %(game)s against %(names)s") % facts
    last_round, own = selectors.recap(seen.game, None).news, selectors.recap(seen.game, seen.you)
    if extras := seen.you and _league_extras(seen.you):
        subject = f"{subject}. {extras.headline}"
    is_order_only = seen.game.ruling and seen.game.ruling.is_order_only
    context = {
        "extras": extras,
        "verdict": verdict,
        "ending": results.ending(seen, outcome),
        "scores": [
            (player, outcome.points[player.seat.index], outcome.cards[player.seat.index])
            for player in Scene(seen).ranking
            if not is_order_only
            if outcome.winners
        ],
        "news": move_descriptions.tell(
            seen, own.news if len(own.news) > len(last_round) else last_round
        ),
        "talk": talk.carry(seen, own),
        "review": seen.you and absolute(reverse("play:review", args=[seen.you.token])),
    }
    return to_seat(seen, subject, "games/result", context)


def _league_extras(seat: Seat) -> hooks.ResultExtras | None:
    """Ask the league what to add. If that fails, log it and let the email go without."""
    if seat.game.terms.is_casual:
        return None
    try:
        return hooks.league().result_extras(seat)
    except Exception:
        logger.exception("Could not add the league's part to the result of game %s", seat.game_id)
        return None
