"""Random histories, against a count of hours that shares no code with the clocks."""

import random

import pytest
from django.utils import timezone

from games.clocks import holidays, pauses
from tests.support.games import fresh, play, sensible_move, start_game
from tests.support.sweeps import sampled

TURN, RESERVE = 12, 10


@pytest.mark.parametrize("seed", sampled(range(8), quick=[1]))
def test_nobody_times_out_before_their_full_time_and_every_game_ends(days, ada, ben, cleo, seed):
    chance, players = random.Random(seed), [ada, ben, cleo]
    terms = {"on_timeout": chance.choice(["forfeit", "autoplay"]), "quiet_weekends": seed % 2 == 0}
    game = start_game(
        *players,
        turn_seconds=TURN * 3600,
        reserve_seconds=RESERVE * 3600,
        holiday_days=365,
        **terms,
    )
    reserves, allowed, used = [RESERVE] * 3, TURN, 0
    for _ in range(120):
        before, player, now = game, players[game.to_move], timezone.now()
        match chance.choice(["move", "holiday", "grant", "outage", *["hour"] * 26]):
            case "move":
                play(game, sensible_move(game))
            case "holiday":
                holidays.book(chance.choice(players), now.date())
            case "grant":
                pauses.extend(game.pk, 2 * 3600)
                allowed += 2
            case "outage":
                days.down(hours=chance.randint(1, 80))
            case _:
                used += not (player.away_until or (terms["quiet_weekends"] and now.weekday() > 4))
                days.up(hours=1)
        if (game := fresh(game)).turn != before.turn:
            if game.log.get(sequence=before.sequence + 1).via == "timeout":
                assert used >= allowed + reserves[before.to_move]
            reserves[before.to_move] = max(reserves[before.to_move] - max(used - allowed, 0), 0)
            allowed, used = TURN, 0
        if not game.is_active:
            break
    days.up(days=60)
    assert fresh(game).is_finished
