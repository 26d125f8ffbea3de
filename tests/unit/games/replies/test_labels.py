"""Orders that name their game. The mail that is answered is about game 5."""

import pytest

from games.replies.parsing import read_by_game
from splendor_site.mail.parsing import parse
from tests.unit.games.replies.mail import ATTRIBUTION, FIELDS, message, played

BUY, PAIR = "buy 204", "take red red"


def readings(text, html=None, subject="Re: Your turn"):
    return read_by_game(parse(bytes(message(text, html, subject))), own=5)


def plays(*args, **options):
    found = readings(*args, **options)
    return {game: move for game in found if (move := played(found[game]))}


@pytest.mark.parametrize(
    "text",
    [
        "game 3: buy 204\ngame 4: take red red",
        "Game 3: Buy 204.\n\nGAME #4 - take 2R",
        "Hi all,\n\ngame 3 buy 204\ngame4:take red red\n\nThanks,\nAda",
        "game 3: buy 204, game 4: take red red",
        "game 3: buy 204; and game 4: take red red",
        "Game 3\nbuy 204\n\nGame 4:\n\ntake red red",
        "- game 3: I'll buy 204 please\n- game 4: take red\nred",
        "In game 3, buy 204\ntake red red in game 4",
        "*Game 3:* buy 204\n*game 4: take red red*",
        f"{ATTRIBUTION}\n> Game 3 against Ben\ngame 3: buy 204\n> Game 4\ngame 4: take red red",
        f"game 3: buy 204\ngame 4: take red red\n\n{FIELDS}\n\ngame 6: buy 101",
        "game 3: buy 204\ngame 4: take red red\naway until 14 January\n> game 6: buy 101",
    ],
)
def test_each_move_goes_to_its_game(text):
    assert plays(text) == {3: BUY, 4: PAIR}
    html = "".join(f"<div>{line or '<br>'}</div>" for line in text.splitlines())
    assert plays(text, html) == plays(None, html) == {3: BUY, 4: PAIR}


@pytest.mark.parametrize("text", [f"{PAIR}\ngame 3: {BUY}", f"game 3: {BUY}\ngame 5: {PAIR}"])
def test_the_mails_own_game_needs_no_label(text):
    assert plays(text) == {None: PAIR, 3: BUY}


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_the_rest_of_a_move_stays_with_its_game(gap):
    text = f"buy 204\ngame 3: take red red{gap}return blue\ngame 4: buy 101"
    assert plays(text) == {None: BUY, 3: "take red red return blue", 4: "buy 101"}


def test_talk_and_plans_stay_with_the_game_above_them():
    found = readings("game 3: buy 204\nsay: Got it!\nplan take red red\ngame 4: say: hello")
    assert (played(found[3]), found[3].say, found[3].plan) == (BUY, "Got it!", PAIR)
    assert (found[4].say, found[None].asks_something) == ("hello", False)


def test_a_label_can_be_in_the_subject():
    assert plays("", subject="game 3: buy 204") == {3: BUY}
    assert list(readings(BUY, subject="Game 3")) == [None]


@pytest.mark.parametrize(
    "text",
    [
        "game 3: buy 204\ntake red red",
        "game 3: buy 204\n\nbuy 205",
        "game 3: buy 204\nOops. buy 205",
        "game 3: buy 204\nno",
        "game 3: buy 204\ngame 3: buy 205",
        "game 3: buy 204 if it is still there",
        "game 3: buy 204\ngame 4: take red red\nactually, wait",
        "game 3: buy 204\ngame 4: take red red\nsorry, for game 3 I meant 205",
        "game 3: buy 204\ngame 4: scratch that",
        "game 3 and 4: buy 204",
        "game 3, 4: buy 204",
        "game 3:\ngame 4:\n",
        "Should I do this?\ngame 3: buy 204",
        "buy 204 in game 3 or game 4",
        "3: buy 204",
        "#3 buy 204",
        "#3: buy 204",
        "g3: buy 204",
        "gmae 3: buy 204",
        "game three: buy 204",
        "Game 3 against Ben: buy 204",
        "Game 3 against Ben\nbuy 204",
        "Against Ben: buy 204",
        "gmae 3:\nbuy 204",
        "Spiel 3: buy 204",
        f"{ATTRIBUTION}\n> - Game 3 against Ben\n> https://example.org/\n\nbuy 204\n\n> More",
        "say: I have been wondering all day what you would make of my idea for\ngame 3: buy 204",
    ],
)
def test_what_may_be_meant_otherwise_is_not_played(text):
    assert plays(text) == {}


def test_parts_that_disagree_play_nothing():
    assert plays("game 3: buy 204", "<p>game 3: buy 205</p>") == {}
    assert plays("game 3: buy 204", "<p>game 4: buy 204</p>").get(3) is None
