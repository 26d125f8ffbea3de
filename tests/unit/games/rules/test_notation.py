import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import (
    Colour,
    MoveError,
    UnreadableMove,
    by_colour,
    describe_tokens,
    judge,
    read_move,
    write_move,
)
from tests.support.tables import gems, table, tokens


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("TAKE Green, white and BLUE.", "take white blue green"),
        ("take diamond sapphire emerald", "take white blue green"),
        ("take 2 rubies", "take red red"),
        ("take two onyxes", "take black black"),
        ("take 2 blue tokens", "take blue blue"),
        ("take a ruby, an onyx, and a diamond", "take white red black"),
        ("take 2 reds, discard gold and blue", "take red red return blue gold"),
        ("return white reserve deck 2", "reserve deck 2 return white"),
        ("\ufefftake\xa0white\u200b blue\u2003green\u200e\r\n", "take white blue green"),
        ("take\u200bred\u3000red", "take red red"),
        ("ｂｕｙ １１７", "buy 117"),
        ("Reserve card 204", "reserve 204"),
        ("buy 305 noble n4 pay gold 2 diamonds", "buy 305 pay white white gold noble N4"),
        ("buy 305 noble 10", "buy 305 noble N10"),
        (" Pass. ", "pass"),
        ("take gold", "take gold"),
        ("take red red red", "take red red red"),
    ],
)
def test_reading_is_forgiving(text, canonical):
    assert write_move(read_move(text)) == canonical


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("", "no_action"),
        ("I'll pass on that", "no_action"),
        ("pass the salt", "no_action"),
        ("> take red red", "no_action"),
        ("return red", "no_action"),
        ("take nothing", "no_action"),
        ("leave 1", "no_action"),
        ("standin 1", "no_action"),
        ("end", "no_action"),
        ("take", "unknown_colour"),
        ("take two", "unknown_colour"),
        ("take a look", "unknown_colour"),
        ("take red red please", "unknown_colour"),
        ("take red red return", "unknown_colour"),
        ("take 0 red", "unknown_colour"),
        ("take -1 red", "unknown_colour"),
        ("take ٢ red", "unknown_colour"),
        (f"take {'9' * 150} red", "unknown_colour"),
        ("buy it", "card_number"),
        ("buy 101 102", "card_number"),
        ("reserve 2", "card_number"),
        ("reserve the right to reply", "card_number"),
        ("buy 141", "unknown_card"),
        ("reserve deck 4", "unknown_deck"),
        ("reserve deck", "unknown_deck"),
        ("buy 101 noble N11", "unknown_noble"),
        ("buy 101 and", "cut_short"),
        ("buy 101 reserve 102", "one_action"),
        ("take red red return red discard blue", "repeated_clause"),
        ("pass".ljust(201), "too_long"),
    ],
)
def test_chat_and_junk_are_unreadable(text, rule):
    with pytest.raises(UnreadableMove) as caught:
        read_move(text)
    assert (caught.value.code, caught.value.rule) == ("unreadable_move", rule)


@pytest.mark.parametrize(
    ("word", "repeated"), [("purple", True), ("<b>hello</b>", False), ("x" * 40, False)]
)
def test_a_refusal_repeats_only_a_short_plain_word(word, repeated):
    with pytest.raises(UnreadableMove) as caught:
        read_move(f"take {word}")
    assert (word in str(caught.value)) == repeated


VERBS = ["take", "buy", "reserve", "reserve deck", "pass", ""]
WORDS = [*VERBS, "pay", "return", "noble", "red", "onyx", "gold", "nothing", "2", "99", "101", "n1"]
NEAR_MOVES = st.builds(
    lambda verb, words: " ".join([verb, *words]),
    st.sampled_from(VERBS),
    st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=5),
)


@settings(max_examples=500, derandomize=True, database=None, deadline=None)
@given(NEAR_MOVES | st.text(st.characters(exclude_categories=())))
def test_any_text_is_a_legal_move_or_gets_a_short_plain_refusal(text):
    try:
        answer = write_move(judge(table(), read_move(text)))
    except MoveError as error:
        answer = str(error)
    assert answer.isascii()
    assert 0 < len(answer) < 300


def test_tokens_are_described_in_words():
    assert describe_tokens(tokens(white=2, blue=1, gold=1)) == "2 white, 1 blue and 1 gold"
    assert describe_tokens(gems(red=3)) == "3 red"
    assert describe_tokens(tokens()) == "nothing"
    assert by_colour(gems(red=3)) == {"white": 0, "blue": 0, "green": 0, "red": 3, "black": 0}
    assert (Colour.BLACK.word, Colour.BLACK.gem) == ("black", "onyx")
