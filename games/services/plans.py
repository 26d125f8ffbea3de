"""Moves lined up for a seat's next turn. A plan is used up by that turn, so no chain is endless."""

import re
from collections.abc import Sequence
from contextlib import suppress

from django.utils.translation import gettext as _

from games import rules
from games.models import Game, Seat
from games.refusals import Conflict, Invalid
from games.services.locking import locked

MOST_CHOICES = 8
NEAR_THE_END = 12
LONGEST = 1000

ELSE = re.compile(r"\b(?:or )?(?:else|otherwise)\b|\bor\b|[;\n]|,(?= ?(?:buy|take|reserve)\b)")
IF_POSSIBLE = re.compile(
    r"\bif (?:(?:it is |it.s )?(?:still )?(?:there|available|possible|legal)|i can)\b"
)
UNLESS_NEAR = re.compile(r"\bunless (?:someone|somebody|anyone) (?:nears|is near) (?:15|the end)\b")


def read(text: str) -> tuple[list[str], int | None]:
    """As in "buy 204 if it is still there, else take white blue red, unless someone nears 15"."""
    if len(text) > LONGEST:
        raise Invalid(_("A plan has at most 1000 characters."))
    text, careful = UNLESS_NEAR.subn("", re.sub(r"[^\S\n]+", " ", text.lower()))
    choices = (IF_POSSIBLE.sub("", choice).strip(" ,.") for choice in ELSE.split(text))
    return list(filter(None, choices)), NEAR_THE_END if careful else None


def make(seat: Seat, choices: Sequence[str], stop_at: int | None = None) -> Seat:
    """The first choice that is legal as written is played, unless someone has reached `stop_at`."""
    if not 0 < len(choices) <= MOST_CHOICES:
        raise Invalid(_("A plan has one to eight choices."))
    written = [rules.write_move(rules.read_move(choice)) for choice in choices]
    with locked(seat.game_id) as game:
        seat = game.seat_with(seat.pk)
        if not game.is_active or seat.index in game.position().departed:
            raise Conflict("not_playing", _("You have no turn to come in this game."))
        if seat.index == game.to_move:
            raise Conflict("your_turn", _("It is your turn now, so make a move and then plan."))
        return _store(seat, written, stop_at)


def cancel(seat: Seat) -> Seat:
    with locked(seat.game_id) as game:
        return _store(game.seat_with(seat.pk), [], None)


def use(game: Game, seat: Seat) -> rules.Move | None:
    """Take the plan of the seat on turn, and give its move if it has one. Under the game's lock."""
    view, choices, stop_at = rules.view(game.position(), seat.index), seat.plan, seat.plan_stops_at
    _store(seat, [], None)
    if stop_at and any(hand.points >= stop_at and not hand.left for hand in view.hands):
        return None
    for choice in choices:
        with suppress(rules.MoveError):
            return rules.judge(view, rules.read_move(choice))
    return None


def _store(seat: Seat, choices: list[str], stop_at: int | None) -> Seat:
    seat.plan, seat.plan_stops_at = choices, stop_at
    seat.save(update_fields=["plan", "plan_stops_at"])
    return seat
