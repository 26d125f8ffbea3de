from django.utils.translation import gettext as _

from games import selectors
from games.models import Bot, Game, Seat, Terms
from games.refusals import Conflict
from games.services import lobby
from games.services.locking import locked

SAME_AGAIN = [*Terms.CLOCK, "visibility"]


def ask(seat: Seat) -> Game:
    """Invite the same players to a casual game. If one of them asked first, this accepts."""
    with locked(seat.game_id) as game:
        players = [each.player for each in game.seats.all() if each.player]
        bots = [Bot(each.bot) for each in game.seats.all() if each.bot and not each.player]
        if not game.is_finished:
            raise Conflict("game_not_over", _("A rematch waits for the end of the game."))
        if seat.player is None or len(players) + len(bots) < len(game.seats.all()):
            raise Conflict("player_gone", _("One of the players no longer has an account."))
        if len(players) > 1 and any(player.is_bot for player in players):
            raise Conflict("bot_account", _("A bot account plays others in leagues only."))
        if asked := game.rematches.exclude(status=Game.Status.CANCELLED).first():
            if invitation := selectors.invitation_to(asked, seat.player):
                lobby.accept(invitation)
            return selectors.games().get(pk=asked.pk)
        terms = Terms(**{name: getattr(game.terms, name) for name in SAME_AGAIN})
        if len(players) == 1:
            rematch = lobby.start([*players, *bots], terms, draw_seats=True, host=seat.player)
        else:
            rematch = lobby.propose(seat.player, [str(p.email) for p in players], terms, bots=bots)
        rematch.rematch_of = game
        rematch.save(update_fields=["rematch_of"])
        return rematch
