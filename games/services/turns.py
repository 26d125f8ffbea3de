"""The one door for moves, whether they come from a page, the API, a mail, a bot or a timeout."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import rules, selectors
from games.models import Bot, Game, LogEntry, Seat, Via
from games.refusals import Conflict
from games.services import flow
from games.services.locking import locked


@dataclass(frozen=True)
class Played:
    seat: Seat  # With its game as it is after the move.
    entry: LogEntry
    repeated: bool  # The move had been played already, and nothing changed.


def play(seat: Seat, turn: int, text: str, via: Via) -> Played:
    """Play a move written for this turn. Raises Conflict or rules.MoveError, changing nothing."""
    with locked(seat.game_id) as game:
        seat = game.seat_with(seat.pk)
        if turn < game.turn and (entry := _same_move(game, seat, turn, text)):
            return Played(seat, entry, repeated=True)
        _require_turn(game, seat, turn, via)
        # Judged on the seat's view, so that a refusal cannot depend on a secret.
        move = rules.judge(selectors.sight(game, seat).view, rules.read_move(text))
        return Played(seat, flow.append(game, seat, move, via), repeated=False)


def rehearse(seat: Seat, turn: int, text: str) -> tuple[rules.Move, rules.Effects]:
    """What `play` would do in the game as it was loaded with this seat. It refuses alike."""
    _require_turn(seat.game, seat, turn)
    view = selectors.sight(seat.game, seat).view
    move = rules.judge(view, rules.read_move(text))
    return move, rules.effects(view, move)


def leave(game: Game, seat: Seat, via: Via) -> None:
    """Take a seat out of a game whose lock the caller holds. Leaving twice is leaving once."""
    _require_not_over(game)
    if seat.index in (departed := game.position().departed):
        return
    if game.terms.stand_ins and len(game.seats.all()) - len(departed) > 2:
        seat.bot = Bot.EASY
        seat.save(update_fields=["bot"])
    flow.append(game, seat, (rules.StandIn if seat.bot else rules.Leave)(seat.index), via)


def stop(game_id: int, via: Via) -> None:
    """End a game under way, scored as after its last complete round. Any other is left alone."""
    with locked(game_id) as game:
        if game.is_active:
            flow.append(game, None, rules.End(), via)


def _same_move(game: Game, seat: Seat, turn: int, text: str) -> LogEntry | None:
    """This seat's logged move for that turn, if `text` is another spelling of it."""
    entry = game.log.filter(seat=seat.index, turn=turn, effects__isnull=False).first()
    if entry is None or entry.move == text:
        return entry
    try:
        move = rules.read_move(text)
        # Whether a payment or a noble needs naming depends on the position back then.
        move = rules.judge(selectors.position_after(game, entry.sequence - 1), move)
    except rules.MoveError:
        return None
    return entry if rules.write_move(move) == entry.move else None


def _require_not_over(game: Game) -> None:
    if game.is_over:
        raise Conflict("game_over", _("The game is over."))


def _require_turn(game: Game, seat: Seat, turn: int, via: Via = Via.PAGE) -> None:
    _require_not_over(game)
    if turn != game.turn:
        message = _("That move was for turn %(sent)s, and it is now turn %(now)s.")
        raise Conflict("stale_turn", message % {"sent": turn, "now": game.turn})
    if game.is_waiting:
        raise Conflict("not_your_turn", _("The game starts when everyone has accepted."))
    if seat.index != game.to_move or bool(seat.bot) != (via == Via.BOT):
        raise Conflict("not_your_turn", _("It is not your turn."))
