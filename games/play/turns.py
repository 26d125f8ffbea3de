"""Validate and play moves, whether from a page, the API, an email, a bot or a timeout."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games import rules, selectors
from games.models import Bot, Game, LogEntry, Seat, Via
from games.plans import HandedBack, Plan, decide
from games.plans import services as plans
from games.play import flow
from games.play.locking import locked
from splendor_site.core.errors import Conflict, Forbidden


@dataclass(frozen=True)
class Played:
    seat: Seat  # Its game is in the state after the move.
    entry: LogEntry
    repeated: bool  # The move had been played already, and nothing changed.


def play(seat: Seat, turn: int, text: str, via: Via) -> Played:
    """Play a move written for this turn. Raises Conflict or rules.MoveError, changing nothing."""
    with locked(seat.game_id) as game:
        return play_locked(game.seat_with(seat.pk), turn, text, via)


def play_locked(seat: Seat, turn: int, text: str, via: Via) -> Played:
    """Like `play`, for a caller that holds the game's lock and loaded the seat under it."""
    game = seat.game
    if turn < game.turn and (entry := _same_move(game, seat, turn, text)):
        return Played(seat, entry, repeated=True)
    if via == Via.API:
        require_api_moves(seat)
    _require_turn(game, seat, turn, via)
    # Validate against the seat's view, so that an error cannot reveal hidden cards.
    move = rules.judge(selectors.sight(game, seat).view, rules.read_move(text))
    return Played(seat, flow.append(game, seat, move, via), repeated=False)


def require_api_moves(seat: Seat) -> None:
    """Raise `Forbidden` if the seat is a person's, and its league lets only bots move by API."""
    if not (seat.game.terms.api_moves or (seat.player and seat.player.is_bot)):
        message = _("This league does not allow moves by API. Move on the board or by email.")
        raise Forbidden("api_moves_off", message)


def follow(seat: Seat, turn: int, plan: Plan, via: Via) -> Played:
    """Play a plan's first move now and store the rest. Raise the same errors as `play`."""
    with locked(seat.game_id) as game:
        seat = game.seat_with(seat.pk)
        move, rest = first_move(seat, turn, plan, via)
        plans.store(seat, rest)  # First, since opponents' plans may return the turn at once.
        return Played(seat, flow.append(game, seat, move, via), repeated=False)


def plan_from(seat: Seat, turn: int | None, plan: Plan) -> Seat:
    """Store a plan that was made for `turn`, or start playing it if that turn has now come."""
    with locked(seat.game_id) as game:
        seat = game.seat_with(seat.pk)
        coming = selectors.coming_turn(selectors.sight(game, seat))
        if turn and coming and turn != coming:
            raise Conflict(
                "stale_turn", _("Your plan was not saved, because the game has moved on.")
            )
        if turn != game.turn:
            return plans.make(seat, plan)
        try:
            return follow(seat, game.turn, plan, Via.PLAN).seat
        except rules.MoveError as error:
            raise Conflict("your_turn", str(error)) from error


def first_move(seat: Seat, turn: int, plan: Plan, via: Via) -> tuple[rules.Move, Plan]:
    """Return the move that `follow` would play and the rest of the plan, changing nothing."""
    _require_turn(seat.game, seat, turn, via)
    plan = plans.allowed(seat.game, seat, plan)
    # A player who starts a plan on their own turn sees the score, so `stop_at` is ignored for now.
    now = plan if via == Via.PLAN else replace(plan, stop_at=None)
    try:
        move, rest = decide(now, selectors.sight(seat.game, seat).view)
    except HandedBack as why:
        text = _("It is your turn, and your plan cannot be played. %(why)s") % {"why": why}
        raise rules.IllegalMove("plan_handed_back", text) from why
    return move, replace(rest, stop_at=plan.stop_at)


def rehearse(seat: Seat, turn: int, text: str) -> tuple[rules.Move, rules.Effects]:
    """Return the move that `play` would make and its effects, or raise its error. Take no lock."""
    _require_turn(seat.game, seat, turn)
    view = selectors.sight(seat.game, seat).view
    move = rules.judge(view, rules.read_move(text))
    return move, rules.effects(view, move)


def leave(game: Game, seat: Seat, via: Via) -> None:
    """Remove a seat from the game, unless it has left already. The caller holds the lock."""
    _require_not_over(game)
    if seat.index in (departed := game.position().departed):
        return
    if plays_on := game.terms.stand_ins and len(game.lineup) - len(departed) > 2:
        seat.bot = seat.bot or Bot.EASY
        seat.save(update_fields=["bot"])
    flow.append(game, seat, (rules.StandIn if plays_on else rules.Leave)(seat.index), via)


def stop(game_id: int, via: Via) -> None:
    """End the game if it is active, and score it as after its last complete round."""
    with locked(game_id) as game:
        if game.is_active:
            flow.append(game, None, rules.End(), via)


def _same_move(game: Game, seat: Seat, turn: int, text: str) -> LogEntry | None:
    """Return this seat's log entry for that turn if `text` describes the same move."""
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
        raise Conflict("stale_turn", _wrong_turn(game, turn, via))
    if game.is_waiting:
        raise Conflict("not_your_turn", _("The game starts when everyone has accepted."))
    if seat.index != game.to_move and seat.index in game.position().departed:
        raise Conflict("not_your_turn", _("You are out of this game."))
    if seat.index != game.to_move or bool(seat.bot) != (via == Via.BOT):
        raise Conflict("not_your_turn", _("It is not your turn."))


def _wrong_turn(game: Game, turn: int, via: Via) -> str:
    """The API counts turns, and people count rounds."""
    if via == Via.API:
        message = _("That move was for turn %(sent)s, and it is now turn %(now)s.")
        return message % {"sent": turn, "now": game.turn}
    message = _("That move was for a later turn. It is now round %(round)s.")
    if turn < game.turn:
        message = _("That turn has already been played. It is now round %(round)s.")
    return message % {"round": game.position().round}
