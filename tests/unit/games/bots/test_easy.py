import random

import pytest

from games.bots import easy
from games.rules import Deal, Hand, Position, Termination, legal_moves, play, view, write_move
from tests.support.tables import gems, random_game, stuck, table, tokens


def choice(position):
    return write_move(easy(view(position, position.to_move)))


def finished_game(seed, players, bots):
    rng = random.Random(seed)
    position = Position.opening(Deal.shuffled(players, rng), players)
    while (seat := position.to_move) is not None:
        move = easy(view(position, seat)) if seat in bots else rng.choice(legal_moves(position))
        position = play(position, move)
    return position


def test_it_beats_random_play_nineteen_times_in_twenty():
    games = [(seed % 2, finished_game(seed, 2, {seed % 2})) for seed in range(40)]
    assert sum(position.outcome.winners == (seat,) for seat, position in games) >= 38


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_table_of_bots_finishes_briskly(players):
    for seed in range(4):
        position = finished_game(seed, players, range(players))
        assert position.outcome.termination is Termination.PRESTIGE
        assert position.round < 40


@pytest.mark.parametrize("seed", range(3))
def test_it_has_a_legal_move_wherever_it_takes_over(seed):
    for position, entry in random_game(seed):
        if entry:
            assert easy(view(position, position.to_move)) in legal_moves(position)


def test_it_buys_the_most_prestige_that_it_can():
    assert choice(table(Hand(bonuses=(7,) * 5), nobles=())) == "buy 304"


def test_it_buys_a_card_that_brings_a_noble():
    hand = Hand(tokens(red=2, black=1), bonuses=gems(white=3, blue=4))
    position = table(hand)
    position = position._replace(market=(position.market[0], (), ()))
    assert play(position, easy(view(position, 0))).hands[0].points == 3


def test_it_returns_what_its_card_does_not_need():
    position = table(Hand(tokens(white=4, blue=4, red=1, black=1)))
    position = position._replace(market=(position.market[0][:1], (), ()))
    assert play(position, easy(view(position, 0))).hands[0].tokens[3:5] == (2, 1)


def test_it_passes_when_it_must():
    assert choice(table(stuck(), bank=tokens())) == "pass"
