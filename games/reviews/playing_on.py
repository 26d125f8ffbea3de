"""Continue a finished game from any step, as a practice game against the master bot."""

import random

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from games import rules, selectors
from games.analysis import is_open, reshuffled
from games.lobby import practice
from games.models import Bot, Game, LogEntry, Seat, Terms
from games.play import flow
from games.play.locking import locked
from splendor_site.core.errors import Conflict, Invalid

_chance = random.SystemRandom()


def start(seat: Seat, step: int, client: str, *, by_token: bool = False) -> Seat:
    """Start a practice game with a copy of the log up to `step`, and return the player's seat."""
    with locked(seat.game_id) as origin:
        history = selectors.history(origin)
        if not 0 <= step < len(history):
            raise Invalid(_("Choose a step from 0 to %(last)s.") % {"last": len(history) - 1})
        if not is_open(history[step][1], seat.index):
            said = _("Your game was already over at that step. Choose an earlier one.")
            raise Conflict("nothing_to_play", said)
        if not (game := _unplayed_copy(seat, step)):
            practice.count_against(seat.player, client, by_token=by_token)
            game = _begin(
                origin, seat, [entry for entry, _position in history[: step + 1] if entry]
            )
        return selectors.games().get(pk=game.pk).seat_at(seat.index)


def _unplayed_copy(seat: Seat, step: int) -> Game | None:
    """Return a game already started from this step in which the player has not moved yet."""
    own = Seat.objects.filter(game=OuterRef("pk"), index=seat.index, player=seat.player, bot="")
    moves = LogEntry.objects.filter(game=OuterRef("pk"), seat=seat.index, sequence__gt=step)
    begun = Game.objects.filter(origin=seat.game_id, inherited=step, status=Game.Status.ACTIVE)
    return begun.filter(Exists(own), ~Exists(moves)).first()


def _begin(origin: Game, seat: Seat, log: list[LogEntry]) -> Game:
    game = _set_up(origin, seat, log)
    Seat.objects.bulk_create(
        Seat(game=game, index=seat.index, player=seat.player, guest_name=seat.guest_name)
        if other.index == seat.index
        else Seat(game=game, index=other.index, bot=Bot.MASTER)
        for other in origin.lineup
    )
    for entry in log:
        entry.pk, entry.game, entry.unreachable = None, game, False
    LogEntry.objects.bulk_create(log)
    flow.begin(selectors.games().get(pk=game.pk))
    return game


def _set_up(origin: Game, seat: Seat, log: list[LogEntry]) -> Game:
    moves, players = [entry.move for entry in log], len(origin.lineup)
    deal = reshuffled(origin.deal(), players, moves, seat.index, _chance)
    position = rules.replay(deal, players, moves)
    game = Game(
        terms=Terms.objects.create(turn_seconds=practice.TURN_SECONDS),
        host=seat.player,
        is_guests=seat.player is None,
        origin=origin,
        inherited=len(log),
        custom_deal=True,
        stored_deal=deal.to_json(),
        stored_position=position.to_json(),
        sequence=len(log),
        turn=position.turn,
    )
    game.deal_hash = deal.digest(game.salt)
    game.save()
    return game
