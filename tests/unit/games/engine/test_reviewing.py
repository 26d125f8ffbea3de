import random
from itertools import accumulate
from statistics import fmean

import pytest

from games import rules
from games.analysis import Findings, Verdict, reshuffled
from games.engine import reviewing
from games.presenting.review_reasons import reason
from tests.support.reviews import FEW, game_of, one_card_from_winning
from tests.support.tables import after, random_game, table


def review(opening, entries, **options):
    entries = [rules.read_entry(each) if isinstance(each, str) else each for each in entries]
    return reviewing.review(opening, entries, visits=FEW * (len(entries) + 1), **options)


@pytest.mark.full
def test_accuracy_orders_the_players():
    kinds = ["random", "easy", "strong", "master"]
    found = {kind: [] for kind in kinds}
    for seed, pair in enumerate([kinds[:2], kinds[1:3], kinds[2:], kinds[::3]] * 2):
        findings = review(*game_of(pair, seed))
        for seat, kind in enumerate(pair):
            found[kind].append(findings.accuracy(seat))
    assert sorted(kinds, key=lambda kind: fmean(found[kind])) == kinds


def test_random_moves_get_no_credit_for_a_game_that_is_lost_anyway():
    findings = review(*game_of(["random", "master"], 0))
    assert fmean(each.loss for each in findings.verdicts if each.seat == 0) < 0.05
    assert 35 < findings.accuracy(0) < 65


def test_accuracy_counts_a_moves_standing_and_its_loss():
    sound = [Verdict(step, 0, None, 0.6, 0.6, missed_win=False) for step in range(4)]
    slip = Verdict(4, 0, "pass", 0.6, 0.1, missed_win=False, standing=0.8)
    assert Findings([], [], [*sound, slip]).accuracy(0) == 88


@pytest.mark.parametrize("instead", ["take white blue green", "leave 1"])
def test_a_win_that_was_passed_up_is_found(instead):
    entries = [instead] if "leave" in instead else [instead, "take red red", "buy 304"]
    slip = review(one_card_from_winning(to_move=1), entries).verdict_at(0)
    assert (slip.step, slip.seat, slip.better, slip.missed_win) == (0, 1, "buy 304", True)


def test_a_move_is_judged_on_what_its_player_could_see_and_the_draw_is_luck():
    opening = table()
    other = opening._replace(decks=tuple(deck[::-1] for deck in opening.decks))
    entries = ["reserve deck 2", "take white blue red", "reserve 201", "end"]
    one, two = review(opening, entries), review(other, entries)
    assert one.verdicts[:2] == two.verdicts[:2]
    assert one.luck[0] != two.luck[0]
    assert one.luck[1] == [0, 0]


def test_luck_averages_nothing_over_the_deck():
    opening, deck = table(), table().decks[2]

    def luck(top):
        decks = (*opening.decks[:2], (*deck[top:], *deck[:top]))
        return review(opening._replace(decks=decks), ["reserve 301", "end"]).luck[0][0]

    each = list(map(luck, range(len(deck))))
    assert fmean(each) == pytest.approx(0, abs=1e-4)
    assert max(each) > 0.001


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.full
def test_any_game_has_a_review_and_each_better_move_a_reason(seed):
    positions, entries = zip(*random_game(seed), strict=True)
    findings = reviewing.review(positions[0], entries[:-1], visits=0)
    assert Findings.from_json(findings.to_json()) == findings
    for position, chances in zip(positions, findings.chances, strict=True):
        assert sum(chances) == pytest.approx(1, abs=1e-3)
        assert not any(chances[seat] for seat in position.departed)
    for verdict in findings.verdicts:
        if verdict.better:
            better, played = rules.read_move(verdict.better), entries[verdict.step]
            assert better != played
            assert verdict.helped != verdict.seat
            assert better in rules.legal_moves(positions[verdict.step])
            why = reason(positions[verdict.step :], played, better, wins=verdict.missed_win)
            assert ("{name}" in why.pattern) == (why.rival not in {None, verdict.seat})


def test_the_card_that_an_opponent_won_with_is_named():
    entries = list(map(rules.read_move, ["take white blue green", "buy 304"]))
    positions = list(accumulate(entries, rules.play, initial=one_card_from_winning()))
    why = reason(positions, entries[0], rules.read_move("reserve 304"), wins=False)
    assert why == ("The move played left card 304 for {name}, who won with it.", "blocking", 1)


@pytest.mark.parametrize("seed", range(12))
def test_a_reshuffled_deal_looks_the_same_to_its_seat_and_differs_beyond(seed):
    positions, entries = zip(*random_game(seed), strict=True)
    opening, step, seat = positions[0], min(len(entries) - 2, 25), seed % 2
    decks = tuple((*row, *deck) for row, deck in zip(opening.market, opening.decks, strict=True))
    moves, players = list(map(rules.write_entry, entries[:step])), len(opening.hands)
    deal = reshuffled(rules.Deal(decks, opening.nobles), players, moves, seat, random.Random(1))
    again = rules.replay(rules.Deal.from_json(deal.to_json(), players), players, moves)
    assert rules.view(again, seat) == rules.view(positions[step], seat)
    assert again.decks != positions[step].decks


def test_an_opponents_secret_card_is_reshuffled_too():
    opening, moves = table(), ["reserve deck 1", "reserve deck 1"]
    decks = tuple((*row, *deck) for row, deck in zip(opening.market, opening.decks, strict=True))
    deal = reshuffled(rules.Deal(decks, opening.nobles), 2, moves, 0, random.Random(1))
    now, then = rules.replay(deal, 2, moves).hands, after(opening, *moves).hands
    assert (now[0] == then[0], now[1] == then[1]) == (True, False)
