"""Setting up and playing games through the services."""

import random

from games import bots, rules, selectors
from games.clocks import timeouts
from games.lobby import services as lobby
from games.models import Terms, Via
from games.play import turns
from splendor_site.accounts.services import people
from splendor_site.mail.outbox.delivery import deliver_due


def person(name, *, staff=False):
    user = people.account_for(f"{name.lower()}@example.org", people.Profile(name))
    if staff:
        people.make_staff(user)
    return user


def start_game(*players, seed=1, **terms):
    deal = rules.Deal.shuffled(len(players), random.Random(seed))
    return lobby.start(players, Terms(**terms), deal=deal)


def fresh(game):
    return selectors.games().get(pk=game if isinstance(game, int) else game.pk)


def play(game, *moves):
    """Play each move for whoever is on turn, and return the game as it then is."""
    game = fresh(game)
    for move in moves:
        game = turns.play(game.seat_at(game.to_move), game.turn, move, Via.API).seat.game
    return game


def sensible_move(game):
    return rules.write_move(bots.easy(selectors.sight(game, game.seat_at(game.to_move)).view))


def play_out(game):
    game = fresh(game)
    while game.is_active:
        game = play(game, sensible_move(game))
    return game


def run_down(clock, game):
    """Let the turn's mail and its warnings leave, and stop at the deadline before any sweep."""
    while True:
        deliver_due()
        latest = fresh(game)
        clock.move_to(latest.alarm_at, tick=False)
        if latest.alarm_at == latest.deadline:
            return
        timeouts.sweep()


def run_out(game, clock):
    run_down(clock, game)
    timeouts.sweep()
