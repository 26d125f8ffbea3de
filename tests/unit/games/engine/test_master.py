import subprocess
import sys

import pytest

from games import bots, rules
from games.engine import encoding, proof
from games.engine.search import Search
from tests.support.reviews import FEW, one_card_from_winning, played_out
from tests.support.tables import after, random_game, reserved, table


def choice(position, seed=1, visits=300):
    return rules.write_move(bots.master(rules.view(position, position.to_move), seed, visits))


@pytest.mark.parametrize("seed", range(9))
def test_its_move_is_legal_whoever_has_left_or_stands_in(seed):
    for position, entry in list(random_game(seed))[::4]:
        if entry:
            view = rules.view(position, position.to_move)
            assert bots.master(view, seed, FEW) in rules.legal_moves(view)


def test_the_view_the_seed_and_the_budget_decide_all():
    def chances(position, seed):
        search = Search(view := rules.view(position, 1), seed, 200)
        Search(view, 99, 10).grow(10)  # Another search in between changes nothing.
        search.grow(200)
        return search.best, search.chances(search.best)

    opening = table()
    shuffled = opening._replace(decks=tuple(deck[::-1] for deck in opening.decks))
    one, other = (after(each, "reserve deck 3") for each in (opening, shuffled))
    assert one.hands != other.hands
    assert chances(one, -(2**70)) == chances(other, -(2**70)) != chances(one, 8)


@pytest.mark.parametrize(("players", "games", "least"), [(2, 10, 9), (3, 6, 5), (4, 8, 5)])
@pytest.mark.full
def test_even_at_a_glance_it_beats_easy(players, games, least):
    def wins(game):
        kinds = ["master" if seat == game % players else "easy" for seat in range(players)]
        return played_out(kinds, game)[-1].outcome.winners == (game % players,)

    assert sum(map(wins, range(games))) >= least


def test_it_takes_a_win_and_keeps_one_from_the_opponent():
    assert choice(one_card_from_winning(to_move=1)) == "buy 304"
    assert choice(one_card_from_winning(to_move=0)).startswith("reserve 304")


def test_a_stand_in_still_tries():
    position = after(one_card_from_winning(to_move=1, players=3), "standin 1")
    assert choice(position) == "buy 304"


def test_a_win_in_one_allows_for_the_last_seats_answer_and_for_what_it_may_hold():
    def wins(rival):
        hand = one_card_from_winning(to_move=1).hands[1]
        return list(map(rules.write_move, proof.winning_now(rules.view(table(hand, rival), 0))))

    rich = rules.Hand(points=13, bonuses=(7, 7, 7, 7, 0))
    assert wins(rules.Hand(points=14)) == ["buy 304"]
    assert wins(rich) == []
    assert wins(rules.Hand(points=14, bonuses=(0, 0, 0, 6, 0))) == []
    assert wins(rules.Hand(points=14, reserved=reserved(230, secret=True))) == ["buy 304"]


def test_a_made_up_view_whose_decks_hold_cards_that_are_in_a_hand_draws_none_of_them():
    owner = rules.Hand(cards=table().decks[2])
    assert encoding.state_of(rules.view(table(owner), 0))[encoding.DECKS + 2] == 0
    assert choice(table(owner))


def test_a_search_refuses_to_outgrow_its_room():
    search = Search(rules.view(table(), 0), 1, 10)
    search.grow(10)
    with pytest.raises(ValueError, match="no room"):
        search.grow(1)


def test_the_site_loads_no_compiler():
    code = (
        "import django, sys; django.setup(); import games.tasks, splendor_site.urls; "
        "print(sorted({'numba', 'llvmlite'} & set(sys.modules)))"
    )
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert said.stdout == "[]\n"
