import pytest

from games.replies.parsing import Reading
from tests.unit.games.replies.mail import played, reading

FULL_LINE = "I have thought about this one for a good long while and I would hate to"


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("BUY 204!", "buy 204"),
        ("  Pass.  ", "pass"),
        ("*buy 204*", "buy 204"),
        ("ｂｕｙ　２０４", "buy 204"),
        ("take white blue red\nreturn gold", "take white blue red return gold"),
        ("take white blue red\n\nReturn gold.", "take white blue red return gold"),
        ("return gold\ntake white blue red", "take white blue red return gold"),
        ("buy 305 pay white\nwhite gold", "buy 305 pay white white gold"),
        ("take white, blue and\ngreen", "take white blue green"),
        ("reserve\ndeck\n2", "reserve deck 2"),
        ("buy 117\nnoble N4", "buy 117 noble N4"),
        ("take red red\n\nRuby", "take red red"),
        ("buy 204\nTake care,\nAlex\n555 0100", "buy 204"),
        ("buy 204\n\nSorry for the wait!", "buy 204"),
        ("buy 204\ngood luck", "buy 204"),
        ("take white blue red\nreturn gold please", "take white blue red return gold"),
        ("take white blue red\nand return a gold, thanks", "take white blue red return gold"),
        ("take white blue\nand green. Good luck!", "take white blue green"),
        ("My move:\nbuy 204", "buy 204"),
        ("Thank you\nbuy 204", "buy 204"),
        ("buy 204\n-- \nAlex\npass", "buy 204"),
    ],
)
def test_a_move_is_found(text, move):
    assert reading(text) == Reading(moves=(move,))


@pytest.mark.parametrize(
    "text",
    [
        "buy 204\nbuy 2o5",
        "buy 204\n\nbyu 205",
        "take red red\ntake whte blue green",
        "buy 204\nActually, reserve 204 instead",
        "buy 204\nsorry, I meant 205",
        "buy 204\nScratch that",
        "take white blue red\nretrun gold",
        "buy 204\n\nNext turn I hope to buy 305.",
        "take white blue red\nreturn",
        "take white blue\ngren",
        "take white blue\nGreen please",
        "take white blue\nRuby",
        "take white blue\n\ngreen",
        "buy 204\nif it is still there",
        "I will not\nbuy 204",
        f"{FULL_LINE}\npass.",
    ],
)
def test_a_move_in_doubt_is_found_but_not_played(text):
    found = reading(text)
    assert found.moves
    assert found.unsure
    assert not found.attempt


def test_distinct_moves_are_listed_in_order():
    assert reading("buy 204\npass\nBuy 204.").moves == ("buy 204", "pass")


@pytest.mark.parametrize(
    "line",
    ["buy 999", "take whte blue", "tkae red red", "buy204", "reserve deck 4", "buy 20", "buy 204?"],
)
def test_a_mistyped_move_is_an_attempt(line):
    assert reading(f"Hello\n\n{line}\n\nbuy 998") == Reading(attempt=line)


@pytest.mark.parametrize(
    "line",
    [
        "take a look",
        "Take care",
        "take it back",
        "take a good look",
        "buy me a drink",
        "pass it on",
        "reserve the right to refuse",
        "plan to win",
        "help me",
        "Return to sender",
        f"{FULL_LINE}\nstop.",
    ],
)
def test_chat_is_nothing(line):
    assert reading(line) == Reading()


@pytest.mark.parametrize(
    "word", ["help", "board", "resign", "stop", "accept", "decline", "confirm"]
)
def test_a_command_is_read_in_the_text_or_the_subject(word):
    assert reading(f"Hi\n{word.title()}!").commands == {word}
    assert reading("", subject=word.upper()).commands == {word}


def test_unsubscribe_means_stop():
    assert reading("Unsubscribe").commands == {"stop"}


@pytest.mark.parametrize("subject", ["buy 204", "Re: AW: Buy 204.", "[EXTERNAL] RE[2]: buy 204"])
def test_the_subject_is_read_when_the_text_asks_nothing(subject):
    assert played(reading("Cheers", subject=subject)) == "buy 204"
    assert reading("pass", subject=subject).moves == ("pass",)
    assert reading("board", subject=subject).moves == ()
    assert reading("say: hi", subject=subject).moves == ()
    assert reading("buy 999", subject=subject).unsure


def test_a_forwarded_subject_is_not_read():
    assert reading("", subject="Fwd: buy 204") == Reading()


@pytest.mark.parametrize(
    ("text", "say", "moves"),
    [
        ("Say: Good game!", "Good game!", ()),
        ("say: buy 204", "buy 204", ()),
        ("say:\nbuy 204", "buy 204", ()),
        ("say: well played\nto you all\nbuy 204", "well played to you all", ("buy 204",)),
        ("buy 204\nsay: mine\n\nAlex", "mine", ("buy 204",)),
        ("say: hi\nSent from my iPhone", "hi", ()),
        ("say: Sent from my sofa", "Sent from my sofa", ()),
        (f"say: {FULL_LINE}\nbuy 204\nso soon", f"{FULL_LINE} buy 204 so soon", ()),
    ],
)
def test_talk_is_joined_and_kept_apart_from_moves(text, say, moves):
    assert reading(text) == Reading(moves=moves, say=say)


@pytest.mark.parametrize(
    ("text", "plan", "moves"),
    [
        ("plan buy 204", "buy 204", ()),
        ("Plan: cancel.", "cancel", ()),
        ("plan none", "none", ()),
        ("plan:\nbuy 204", "buy 204", ()),
        ("plan buy 204\nelse take white blue red", "buy 204 else take white blue red", ()),
        ("plan buy 204 else\ntake white blue red", "buy 204 else take white blue red", ()),
        ("plan buy 204 else take white\nblue red", "buy 204 else take white blue red", ()),
        ("plan buy\n204 else\npass", "buy 204 else pass", ()),
        ("buy 101\nplan buy 204\nelse pass", "buy 204 else pass", ("buy 101",)),
        ("plan buy 204\nbuy 101", "buy 204", ("buy 101",)),
        ("plan buy 204\nA good day to you", "buy 204", ()),
    ],
)
def test_a_plan_is_joined_and_is_never_a_move(text, plan, moves):
    assert reading(text) == Reading(moves=moves, plan=plan)


def test_away_and_back_are_read():
    assert reading("Away until 3 May.") == Reading(away="3 may")
    assert reading("Back!") == Reading(back=True)
    assert reading("Ben is away until 3 May") == Reading()
