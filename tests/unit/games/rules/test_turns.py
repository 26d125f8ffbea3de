from games.rules import (
    CARDS,
    NO_TOKENS,
    NOBLES,
    Buy,
    Effects,
    Hand,
    Reserve,
    effects,
    judge,
    noble_distance,
    payments,
    price,
    read_move,
    shortfall,
    write_move,
)
from tests.support.tables import after, gems, listed, refusal, reserved, stuck, table, tokens

CARD = CARDS[101]  # A white bonus for 2 red and 1 black.
NINE = Hand(tokens(white=3, blue=3, green=2, gold=1))
COURTED = Hand(tokens(red=2, black=1), bonuses=gems(white=3, blue=4, black=4))


def canonical(position, text):
    return write_move(judge(position, read_move(text)))


def test_the_opening_offers_fifteen_takes_and_fifteen_reservations():
    assert [len(listed(table(), verb)) for verb in ("take", "reserve", "")] == [15, 15, 30]


def test_taking_moves_tokens_from_the_bank_and_passes_the_turn():
    position = after(table(), "take white blue red")
    assert position.hands[0].tokens == tokens(white=1, blue=1, red=1)
    assert position.bank == (3, 3, 4, 3, 4, 5)
    assert (position.turn, position.round, position.to_move) == (2, 1, 1)


def test_two_of_a_colour_need_a_pile_of_four():
    position = table(bank=tokens(red=4, black=3))
    assert listed(position, "take") == ["take red black", "take red red"]


def test_with_one_colour_left_one_token_is_taken():
    assert listed(table(bank=tokens(green=2, gold=5)), "take") == ["take green"]


def test_gold_and_tokens_just_taken_may_be_returned():
    position = after(table(NINE), "take red red return gold", "take white blue green")
    assert position.hands[0].tokens == tokens(white=3, blue=3, green=2, red=2)
    assert after(table(NINE), "take red red return red").bank == (4, 4, 4, 3, 4, 5)


def test_reserving_brings_a_gold_and_refills_the_same_slot():
    position = after(table(), "reserve 202")
    assert position.hands[0] == Hand(tokens(gold=1), reserved=reserved(202))
    assert [card.id for card in position.market[1]] == [201, 205, 203, 204]
    assert position.deck_sizes == (36, 25, 16)


def test_reserving_from_a_deck_takes_its_top_card():
    position = after(table(), "reserve deck 3")
    assert position.hands[0].reserved == reserved(305, secret=True)
    assert (position.market, position.deck_sizes) == (table().market, (36, 26, 15))


def test_reserving_is_allowed_with_no_gold_in_the_bank():
    position = after(table(bank=tokens(red=1)), "reserve 101")
    assert position.hands[0] == Hand(reserved=reserved(101))


def test_an_empty_deck_leaves_a_gap_and_cannot_be_reserved_from():
    position = after(table(decks=((), *table().decks[1:])), "reserve 102")
    assert position.market[0] == (CARDS[101], None, CARDS[103], CARDS[104])
    assert listed(position, "reserve deck") == ["reserve deck 2", "reserve deck 3"]
    assert refusal(position, "reserve deck 1").rule == "deck_empty"


def test_buying_pays_the_price_after_bonuses_to_the_bank():
    hand = Hand(tokens(red=2, black=1), bonuses=gems(red=1, black=5))
    position = after(table(hand), "buy 101")
    assert price(hand, CARD) == gems(red=1)
    assert position.hands[0].tokens == tokens(red=1, black=1)
    assert position.hands[0].bonuses == gems(white=1, red=1, black=5)
    assert position.bank == (4, 4, 4, 5, 4, 5)
    assert position.market[0][0] == CARDS[105]


def test_buying_a_reserved_card_leaves_the_market_alone():
    before = table(Hand(bonuses=(7,) * 5, reserved=reserved(319, 320)), nobles=())
    position = after(before, "buy 320")
    assert position.hands[0].reserved == reserved(319)
    assert position.hands[0].points == CARDS[320].points
    assert (position.market, position.decks) == (before.market, before.decks)


def test_the_default_payment_uses_colours_first_but_gold_may_replace_them():
    hand = Hand(tokens(red=1, black=1, gold=2))
    assert shortfall(hand, CARD) == gems(red=1)
    assert payments(hand, CARD)[0] == tokens(red=1, black=1, gold=1)
    assert listed(table(hand), "buy 101") == [
        "buy 101",
        "buy 101 pay black gold gold",
        "buy 101 pay red gold gold",
    ]
    assert after(table(hand), "buy 101 pay red gold gold").hands[0].tokens == tokens(black=1)


def test_a_card_out_of_reach_has_no_payments():
    assert payments(Hand(tokens(red=1, gold=1)), CARD) == []


def test_a_noble_arrives_unasked():
    position = after(table(COURTED, nobles=(NOBLES["N1"], NOBLES["N3"])), "buy 101")
    assert noble_distance(COURTED, NOBLES["N1"]) == gems(white=1)
    assert (position.hands[0].nobles, position.hands[0].points) == ((NOBLES["N1"],), 3)
    assert position.nobles == (NOBLES["N3"],)


def test_of_two_nobles_one_is_chosen_and_the_other_comes_after_any_next_move():
    assert listed(table(COURTED), "buy 101") == ["buy 101 noble N1", "buy 101 noble N2"]
    position = after(table(COURTED), "buy 101 noble N2", "take red red")
    assert position.hands[0].nobles == (NOBLES["N2"],)
    assert after(position, "take blue blue").hands[0].nobles == (NOBLES["N2"], NOBLES["N1"])


def test_a_player_with_no_action_can_only_pass():
    assert listed(table(stuck(), bank=tokens(gold=2))) == ["pass"]


def test_a_pass_may_have_to_choose_a_noble():
    position = table(stuck(bonuses=gems(white=4, blue=4, black=4)), bank=NO_TOKENS, market=())
    hand = position.hands[0]._replace(reserved=())
    position = position._replace(hands=(hand, Hand()), decks=((), (), ()))
    assert listed(position) == ["pass noble N1", "pass noble N2"]


def test_the_canonical_form_drops_what_was_not_needed():
    position = table(COURTED._replace(bonuses=gems(white=3, blue=4)))
    assert canonical(position, "buy 101 pay red red black noble N1") == "buy 101"


def test_effects_spell_out_the_payment_the_gold_and_the_noble():
    position = table(COURTED._replace(bonuses=gems(white=3, blue=4)))
    bought = Effects(NO_TOKENS, tokens(red=2, black=1), NO_TOKENS, NOBLES["N1"])
    assert effects(position, read_move("buy 101")) == bought
    assert Effects.from_json(bought.to_json()) == bought
    assert effects(position, read_move("reserve deck 1")).gained == tokens(gold=1)


def test_different_actions_on_one_card_are_not_equal():
    assert Buy(CARD) != Reserve(CARD)
