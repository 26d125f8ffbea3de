"""Storing, cancelling and playing a seat's plan.

`games.play.flow` calls `use` when the seat's turn comes. `games.play.turns.follow` starts a plan on
the player's own turn.
"""

from django.utils.translation import gettext as _

from games import plans, rules, selectors
from games.models import Game, Seat
from games.plans import Plan, notes
from games.play.locking import locked
from splendor_site.core.errors import Conflict
from splendor_site.core.phrases import Text


def make(seat: Seat, plan: Plan) -> Seat:
    """Store a plan, replacing any earlier one. Raises `Conflict` or `rules.MoveError`."""
    with locked(seat.game_id) as game:
        seat = game.seat_with(seat.pk)
        if selectors.coming_turn(selectors.sight(game, seat)) is None:
            raise Conflict("not_playing", _("You have no more turns in this game."))
        if seat.index == game.to_move:
            raise Conflict("your_turn", _("It is your turn. Make your move first, then plan."))
        return store(seat, allowed(game, seat, plan))


def cancel(seat: Seat) -> Seat:
    with locked(seat.game_id) as game:
        return drop(game.seat_with(seat.pk))


def allowed(game: Game, seat: Seat, plan: Plan) -> Plan:
    """Return the plan with its prestige limit set. Raises `rules.IllegalMove` if it is refused."""
    plans.check(plan, selectors.sight(game, seat).view)
    if plan.is_long and not game.terms.long_plans:
        raise rules.IllegalMove(
            "plan_too_long", _("In this game you can plan only one move ahead.")
        )
    return plan.guarded


def use(game: Game, seat: Seat) -> rules.Move | None:
    """Return the plan's move for the seat on turn, and store the rest of the plan.

    If the plan cannot be played, delete it, leave a note that says why, and return None. The caller
    holds the game's lock.
    """
    plan = seat.planned.guarded
    try:
        move, rest = plans.decide(plan, selectors.sight(game, seat).view)
    except plans.HandedBack:
        drop(seat, notes.handed_back(plan.written, plan.stop_at, game.stored_position, seat.index))
        return None
    # Long plans may have been switched off since this one was made.
    store(seat, rest if game.terms.long_plans else Plan())
    return move


def drop(seat: Seat, note: Text = "") -> Seat:
    """Delete the seat's plan and replace its note. The caller holds the game's lock."""
    return store(seat, Plan(), note)


def store(seat: Seat, plan: Plan, note: Text = "") -> Seat:
    seat.plan = plan.written
    seat.plan_stops_at, seat.plan_note = plan.stop_at if plan else None, note
    seat.save(update_fields=["plan", "plan_stops_at", "plan_note"])
    return seat
