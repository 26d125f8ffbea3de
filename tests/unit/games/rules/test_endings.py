import pytest

from games.rules import CARDS, NO_TOKENS, Hand, Termination, view
from tests.support.tables import after, listed, refusal, reserved, stuck, table, tokens

TAKE = "take white blue green"


def scored(points, cards=0):
    return Hand(points=points, cards=(CARDS[140],) * cards)


def test_fifteen_prestige_ends_the_game_only_with_the_round():
    position = after(table(scored(15), players=3), TAKE, TAKE)
    assert (position.last_round, position.outcome) == (True, None)
    position = after(position, TAKE)
    assert (position.to_move, position.last_round, position.turn) == (None, False, 4)
    assert position.outcome.termination is Termination.PRESTIGE


def test_fourteen_prestige_is_not_enough():
    position = after(table(scored(14)), TAKE, TAKE)
    assert (position.last_round, position.round, position.to_move) == (False, 2, 0)


def test_places_go_by_prestige_then_fewest_cards_and_are_shared():
    hands = scored(15, 9), scored(15, 8), scored(16, 20), scored(15, 8)
    outcome = after(table(*hands, players=4), *[TAKE] * 4).outcome
    assert (outcome.places, outcome.winners) == ((4, 2, 1, 2), (2,))


def test_the_hundredth_round_is_the_last():
    position = after(table(round=99), TAKE, TAKE)
    assert (position.round, position.last_round) == (100, True)
    assert after(position, TAKE, TAKE).outcome.termination is Termination.ROUND_LIMIT


def test_passes_in_a_row_end_the_game_even_in_the_middle_of_a_round():
    position = after(table(stuck(), stuck(), bank=NO_TOKENS, to_move=1), "pass", "pass")
    assert position.outcome.termination is Termination.ALL_PASSED


def test_any_other_move_breaks_a_run_of_passes():
    position = table(stuck(), Hand(reserved=reserved(316, 317)), bank=NO_TOKENS)
    position = after(position, "pass", "reserve 301", "pass")
    assert position.outcome is None
    assert after(position, "pass").outcome.termination is Termination.ALL_PASSED


@pytest.mark.parametrize(
    "entries",
    [("leave 2", "pass", "pass"), ("pass", "leave 2", "pass"), ("pass", "pass", "leave 2")],
)
def test_only_the_seats_still_playing_have_to_pass(entries):
    position = after(table(stuck(), stuck(), players=3, bank=NO_TOKENS), *entries)
    assert position.outcome.termination is Termination.ALL_PASSED


def test_a_leavers_tokens_let_those_who_passed_play_on():
    position = table(stuck(), stuck(), Hand(tokens(red=2)), players=3, bank=NO_TOKENS)
    assert listed(after(position, "pass", "pass", "leave 2")) == ["take red"]


def test_a_leaver_gives_back_tokens_and_reserved_cards_leave_play():
    position = after(table(players=3), "reserve 101", "leave 0")
    assert position.hands[0] == Hand(left=True)
    assert position.bank == table(players=3).bank
    assert refusal(position, "buy 101").rule == "card_not_on_offer"


def test_leaving_on_turn_uses_the_turn_up():
    position = after(table(players=3), "leave 0")
    assert (position.turn, position.to_move) == (2, 1)


def test_leaving_out_of_turn_keeps_the_turn_and_skipped_seats_use_no_number():
    position = after(table(players=3), "leave 1")
    assert (position.turn, position.to_move) == (1, 0)
    position = after(position, TAKE)
    assert (position.turn, position.to_move) == (2, 2)


def test_a_round_starts_with_the_first_seat_still_playing():
    position = after(table(players=3), "leave 0", TAKE, TAKE)
    assert (position.round, position.to_move) == (2, 1)


def test_the_last_seat_leaving_on_turn_ends_the_round():
    position = after(table(scored(15), players=3), TAKE, TAKE, "leave 2")
    assert position.outcome.termination is Termination.PRESTIGE


def test_the_game_goes_on_when_the_only_seat_on_fifteen_leaves():
    position = after(table(scored(15), players=3), TAKE, "leave 0")
    assert not position.last_round
    assert after(position, TAKE, TAKE).round == 2


def test_the_last_player_wins_and_later_leavers_place_higher():
    position = table(scored(14), scored(0), scored(5), scored(9), players=4)
    outcome = after(position, "leave 0", "leave 3", "leave 2").outcome
    assert (outcome.termination, outcome.places) == (Termination.LAST_PLAYER, (4, 1, 2, 3))


def test_a_standin_keeps_its_turn_and_can_end_the_game_but_places_last():
    position = after(table(scored(15), scored(1), players=3), "standin 0")
    assert (position.turn, position.to_move, view(position, 1).hands[0].standin) == (1, 0, True)
    outcome = after(position, TAKE, TAKE, TAKE).outcome
    assert (outcome.termination, outcome.places) == (Termination.PRESTIGE, (3, 1, 2))


def test_the_game_ends_when_only_standins_oppose_one_player():
    outcome = after(table(players=3), "standin 2", "standin 0").outcome
    assert (outcome.termination, outcome.places) == (Termination.LAST_PLAYER, (2, 1, 3))


def test_a_standin_that_leaves_keeps_its_earlier_place():
    position = after(table(players=4), "standin 1", "leave 2", "leave 1")
    assert after(position, "leave 3").outcome.places == (1, 4, 3, 2)


def test_a_stopped_game_is_scored_after_the_last_complete_round():
    rich = Hand(bonuses=(7,) * 5)
    position = table(rich, rich, rich, players=3, nobles=())
    position = after(position, "buy 101", TAKE, "buy 301", "buy 302", "leave 2", "end")
    assert position.outcome.termination is Termination.STOPPED
    assert position.outcome.points == (0, 0, CARDS[301].points)
    assert (position.outcome.cards, position.outcome.places) == ((1, 0, 1), (2, 1, 3))


@pytest.mark.parametrize("entry", [TAKE, "leave 0", "standin 0", "end"])
def test_nothing_follows_the_end(entry):
    over = after(table(), "end")
    assert refusal(over, entry).rule == "game_over"
    assert listed(over) == []


@pytest.mark.parametrize(
    ("entry", "rule"),
    [
        ("leave 4", "no_such_seat"),
        ("leave 1", "seat_has_left"),
        ("standin 1", "seat_has_left"),
        ("standin 2", "seat_has_standin"),
    ],
)
def test_a_seat_departs_only_once(entry, rule):
    assert refusal(after(table(players=4), "leave 1", "standin 2"), entry).rule == rule
