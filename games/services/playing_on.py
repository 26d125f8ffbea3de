"""Playing on against the master from a step of a finished game."""

import random

from django.db import transaction
from django.utils.translation import gettext as _

from games import rules, selectors
from games.analysis import is_open, reshuffled
from games.models import Bot, Game, LogEntry, Seat, Terms
from games.refusals import Conflict, Invalid
from games.services import flow, practice

_chance = random.SystemRandom()


@transaction.atomic
def start(seat: Seat, step: int, client: str, *, by_token: bool = False) -> Seat:
    """A practice game that inherits the log up to `step`, so its record replays like any other."""
    origin = selectors.games().get(pk=seat.game_id)
    history = selectors.history(origin)
    if not 0 <= step < len(history):
        raise Invalid(_("This game has the steps 0 to %(last)s.") % {"last": len(history) - 1})
    if not is_open(history[step][1], seat.index):
        raise Conflict("nothing_to_play", _("By then the game was over for you. Go back a step."))
    practice.count_against(seat.player, client, by_token=by_token)
    log = [entry for entry, _position in history[: step + 1] if entry]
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
    return selectors.games().get(pk=game.pk).seat_at(seat.index)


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
