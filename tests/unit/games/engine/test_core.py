"""The fast core is held equal to `games.rules`, along seeded random games with leavers."""

import numpy as np
import pytest

from games import rules
from games.engine import encoding, features, moves, network, playing
from tests.support.positions import crowded_table
from tests.support.tables import random_game, stuck, table, tokens


def codes(view, *, every=True):
    out = np.zeros(encoding.MOST_MOVES, np.int64)
    return out[: moves.legal(encoding.state_of(view), every, out)].tolist()


def open_state(position):
    hands = tuple(
        hand._replace(reserved=tuple(held._replace(secret=False) for held in hand.reserved))
        for hand in position.hands
    )
    return encoding.state_of(rules.view(position._replace(hands=hands), None))


def assert_plays_alike(position, move):
    expected, state = rules.play(position, move), open_state(position)
    state[encoding.PASSES] = len(set(position.passed) & set(position.playing))
    after = np.zeros_like(state)
    playing.play(state, encoding.code_of(rules.view(position, position.to_move), move), after)
    wanted = open_state(expected)
    if place := playing.face_down(after):
        card = wanted[place]
        first = encoding.FIRST_OF_LEVEL[encoding.LEVEL[card]]
        playing.turn_up(after, place, int(after[encoding.UNSEEN + first :][: card - first].sum()))
    after[encoding.PASSES] = 0
    if expected.outcome:
        after[encoding.TO_MOVE], after[encoding.ROUND] = 0, wanted[encoding.ROUND]
        shares, winners = np.zeros(4, np.float32), expected.outcome.winners
        playing.result(after, shares)
        seats = expected.playing
        assert shares[: len(seats)] == pytest.approx([(s in winners) / len(winners) for s in seats])
    assert after.tolist() == wanted.tolist()


@pytest.mark.parametrize("seed", range(30))
def test_it_finds_the_same_moves_and_plays_them_to_the_same_end(seed):
    for position, entry in random_game(seed):
        if isinstance(entry, rules.Move):
            view = rules.view(position, position.to_move)
            legal = {encoding.code_of(view, move) for move in rules.legal_moves(view)}
            assert sorted(codes(view)) == sorted(legal)
            assert set() < set(codes(view, every=False)) <= legal
            assert_plays_alike(position, entry)


@pytest.mark.parametrize(
    "position",
    [
        crowded_table()._replace(decks=((rules.CARDS[140],), (rules.CARDS[220],), ())),
        table(stuck(), stuck(), bank=tokens()),
        table(stuck(), stuck(), bank=tokens(), to_move=1, passed=(0,)),
        table(round=100, to_move=1),
        table(decks=((), (), ())),
    ],
    ids=["every choice", "a pass", "the last pass", "the last round", "empty decks"],
)
def test_it_agrees_on_every_move_of_a_rare_position(position):
    view = rules.view(position, position.to_move)
    assert set(codes(view)) == {encoding.code_of(view, move) for move in rules.legal_moves(view)}
    for move in rules.legal_moves(view):
        assert_plays_alike(position, move)


@pytest.mark.parametrize("seed", range(30, 45))
def test_facts_stay_within_the_weights_and_chances_add_up(seed):
    """Compiled code checks no index, so a fact out of range would go unnoticed."""
    chances = np.zeros(4, np.float32)
    for position, _entry in random_game(seed):
        if position.to_move is None:
            continue
        state = encoding.state_of(rules.view(position, position.to_move))
        seats = int(state[encoding.SEATS])
        network.evaluate(net := network.trained(seats), state, chances)
        assert chances[:seats].sum() == pytest.approx(1)
        for about, length in enumerate(net.facts[features.LENGTHS, : features.LISTS]):
            assert length < features.LONGEST
            assert all(0 <= row < features.rows_for(seats) for row in net.facts[about, :length])
