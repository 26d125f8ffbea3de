"""Leaving a game, handing a seat to a stand-in, and stopping a game."""

from games.rules.errors import IllegalMove
from games.rules.hand import Hand
from games.rules.outcome import Termination
from games.rules.position import Position
from games.rules.tabletop import seat_on_turn
from games.rules.tokens import GOLD, NO_TOKENS, plus
from games.rules.turns import end_turn, sudden_end
from splendor_site.core.i18n import gettext as _


def leave(position: Position, seat: int) -> Position:
    on_turn = seat == seat_on_turn(position)
    hand = _hand_in_play(position, seat)
    gone = hand._replace(tokens=NO_TOKENS, reserved=(), left=True, standin=False)
    position = _depart(position, seat, gone)._replace(
        bank=plus(position.bank, hand.tokens),
        # With colours back in the bank, those who had to pass can act again.
        passed=() if any(hand.tokens[:GOLD]) else position.passed,
    )
    return end_turn(position) if on_turn else _carry_on(position)


def stand_in(position: Position, seat: int) -> Position:
    """Hand the seat to a stand-in. It keeps its turns, but is placed as if it had left now."""
    seat_on_turn(position)
    hand = _hand_in_play(position, seat)
    if hand.standin:
        raise IllegalMove(
            "seat_has_standin", _("Seat %(seat)s already has a stand-in.") % {"seat": seat}
        )
    return _carry_on(_depart(position, seat, hand._replace(standin=True)))


def stop(position: Position) -> Position:
    seat_on_turn(position)
    return position.ended(Termination.STOPPED)


def _hand_in_play(position: Position, seat: int) -> Hand:
    if not 0 <= seat < len(position.hands):
        raise IllegalMove("no_such_seat", _("There is no seat %(seat)s.") % {"seat": seat})
    if position.hands[seat].left:
        raise IllegalMove("seat_has_left", _("Seat %(seat)s has already left.") % {"seat": seat})
    return position.hands[seat]


def _depart(position: Position, seat: int, hand: Hand) -> Position:
    # A stand-in that leaves keeps the place that its seat was given when it took over.
    departed = position.departed if seat in position.departed else (*position.departed, seat)
    return position._replace(hands=position.hands_with(seat, hand), departed=departed)


def _carry_on(position: Position) -> Position:
    termination = sudden_end(position)
    return position.ended(termination) if termination else position
