import re

import pytest

from games.rules import Hand, UnreadableMove, judge, read_move
from tests.support.tables import after, gems, refusal, reserved, table, tokens

OPENING = table()
LOW_BANK = table(bank=tokens(white=3, blue=1, green=1, gold=5))
NINE = table(Hand(tokens(white=3, blue=3, green=3)))
FULL = table(Hand(reserved=reserved(318, 319, 320)))
BUYER = table(Hand(tokens(white=1, red=2, black=1, gold=1)))
COURTED = table(Hand(tokens(red=2), bonuses=gems(white=3, blue=4, black=4)))

ILLEGAL = [
    (OPENING, "take gold", "take_gold", "only by reserving"),
    (OPENING, "take red", "take_too_few", "three different colours"),
    (OPENING, "take red black", "take_too_few", '"take white red black"'),
    (OPENING, "take red red red", "take_three_or_two", '"take red red"'),
    (OPENING, "take red red blue", "take_three_or_two", "or two of one colour"),
    (OPENING, "take white blue green red", "take_three_or_two", "Take three tokens"),
    (LOW_BANK, "take white white", "take_two_needs_four", "It has 3 white"),
    (LOW_BANK, "take white red black", "take_empty_pile", "no red or black left"),
    (OPENING, "reserve 105", "card_not_face_up", "Card 105 is not on the table"),
    (FULL, "reserve 101", "reserve_limit", "more than 3 cards"),
    (FULL, "reserve deck 1", "reserve_limit", "more than 3 cards"),
    (OPENING, "buy 105", "card_not_on_offer", "not on the table or in your hand"),
    (after(BUYER, "reserve 101"), "buy 101", "card_not_on_offer", "Card 101"),
    (OPENING, "buy 101", "cannot_afford", "You need 2 red and 1 black more."),
    (OPENING, "pass", "pass_with_action", "no other move"),
    (BUYER, "buy 101 pay gold", "pay_exact_price", "costs you 2 red and 1 black"),
    (BUYER, "buy 101 pay nothing", "pay_exact_price", '"buy 101"'),
    (BUYER, "buy 101 pay red red white", "pay_exact_price", '"buy 101"'),
    (BUYER, "buy 101 pay red red black gold", "pay_exact_price", '"buy 101"'),
    (BUYER, "buy 101 pay red gold gold", "pay_not_held", "cannot pay 1 red and 2 gold"),
    (BUYER, "take blue blue pay red", "pay_without_buy", '"take blue blue"'),
    (OPENING, "take red red return red", "return_too_many", "would hold 2 tokens"),
    (NINE, "take red red return blue blue", "return_too_many", '"take red red return blue"'),
    (NINE, "take red red return gold", "return_not_held", "cannot return 1 gold"),
    (COURTED, "buy 101 noble N3", "noble_not_due", "4 blue and 4 green"),
    (COURTED, "buy 101 noble N9", "noble_not_on_table", "N9 is not on the table"),
]
INCOMPLETE = [
    (NINE, "take white red black", "return_needed", "the limit is 10. Choose two"),
    (NINE, "take white red black return red", "return_needed", 'return white red"'),
    (COURTED, "buy 101", "noble_needed", "Nobles N1 and N2"),
]


@pytest.mark.parametrize(("position", "text", "rule", "words"), ILLEGAL)
def test_an_illegal_move_is_told_what_is_wrong(position, text, rule, words):
    error = refusal(position, text)
    assert (error.code, error.rule) == ("illegal_move", rule)
    assert words in str(error)


@pytest.mark.parametrize(("position", "text", "rule", "words"), INCOMPLETE)
def test_an_incomplete_move_is_told_what_to_choose(position, text, rule, words):
    error = refusal(position, text)
    assert (error.code, error.rule) == ("incomplete_move", rule)
    assert words in str(error)


@pytest.mark.parametrize(("position", "text"), [case[:2] for case in ILLEGAL + INCOMPLETE])
def test_a_refusal_suggests_a_legal_move_that_cannot_be_quoted_back(position, text):
    (example,) = re.findall('"(.*?)"', str(refusal(position, text)))
    assert judge(position, read_move(example)) == read_move(example)
    with pytest.raises(UnreadableMove):
        read_move(f'"{example}".')
