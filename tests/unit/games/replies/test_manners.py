"""Moves and orders as people type them. The wordings are invented."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import rules
from games.replies.parsing import Reading, guesses
from tests.unit.games.replies.mail import played, reading

RED, THREE = "take red red", "take white blue green"
SIGNATURE = "Alex Marlow\nMarlow Lettings | 204 Green Street\nTel. (212) 555-0117\nwww.example.org"
PLAIN = {
    RED: """Take 2 red please|I’ll take 2 red|I'll take two rubies, thanks!|take 2 red 🙂|take 2R
        |take RR|take red x2
        |take 2x red|Ok, I take 2 red|Taking two reds.|I'm taking 2 red :)|take 2 red 👍🏽
        |My move: take 2 red|Hi Rowan, take 2 red|Hi Rowan! Take 2 red. Thanks, Alex|take 2 red xx
        |I would like to take two red gems|Let me grab 2 red|take 2 of the red chips|Take: 2 red
        |take 2 red - nice game so far|Nice one! I'll take 2 red this time
        |take 2 red, good luck Rowan
        |Sorry for the delay. Take 2 red|Please take 2 red for me|take 2 red. Your turn!
        |I think I'll take 2 red|Take two red from the bank|🎲 take 2 red 🎲|**Take 2 red**""",
    THREE: """take W B G|take w, b, g|take WBG|Take white, blue & green|take white/blue/green
        |take white + blue + green|I'll take a white, a blue and a green|take 1W 1B 1G
        |Take one each of white, blue and green|take 1 white, 1 blue and 1 green""",
    "take green red black": "take G R K|take K/R/G please",
    "reserve 212": """reserve #212|Reserve card #212|Reserve 212 and take a gold|reserve 212 + gold
        |reserve 212 (and get the gold)|Take a gold and reserve 212
        |I'll reserve 212 with a gold token
        |Reserving 212, thanks|reserve card no. 212|reserve 212 (+1 gold)|reserve 212 & a joker""",
    "reserve deck 2": """reserve level 2|Reserve the top card of deck 2|reserve from deck 2
        |reserve an unseen level 2 card|reserve a hidden level 2 card
        |reserve L2|reserve deck 2 and take gold""",
    "reserve 212 return red": "Reserve 212, take the gold and give back a red|reserve 212 return R",
    "reserve 212 return gold": "reserve 212 and return the gold",
    "buy 204": "I'll buy #204|Purchase card 204|buying 204!|Buy the 204 card|I'm going to buy 204",
    "buy 204 pay red red gold": "buy 204 with 2 red and a gold|Buy 204, paying 2R 1Y",
    "buy 204 noble N4": "buy 204 and take noble N4|buy 204, choosing the noble N4",
    "take red red return blue": "Take 2 red and put back a blue|take 2 red, then I'll discard blue",
}
AROUND = [
    "Hi all,\n\n{}\n\nBest regards,\nRuby Green",
    f"{{}}\n\n{SIGNATURE}\n\nPrivacy policy\nUnsubscribe",
    f"Thanks\n{{}}\n{SIGNATURE}",
    "Rowan\n{}",
    "Nice move with the noble!\n\n{}\n\nSee you later",
    "Here's my move:\n\n{}",
    "{}\n\nSorry for the wait, busy week.",
    "{}\nLet me know if you fancy a rematch some day.",
    "{}\n\nIf you are not the intended recipient, do not take any action and delete this message.",
    "{}\n\nI'm away until 14 April",
    "Sorry for the delay\n{}\nsee you on Thursday",
    "How are the kids?\n{}\nnice one, by the way",
    "That one hurt :)\n{}",
    "Hello Rowan,\n{}\nHappy holidays, and see you next year",
]
IN_DOUBT = [
    "{}\nEdit: take 2 black",
    "{}\n\nPS: make it black",
    f"{{}}\n\n{SIGNATURE}\n\nPS sorry, black instead",
    "{}\n*black",
    "{}\nblack, not red",
    "{}\nNo",
    "{}\nBlack",
    "{}\nsorry, W B G",
    "{}\nwhoops, wrong game",
    "{}\nI meant reserve",
    "{}\nPlease disregard",
    "After Rowan has moved\n{}",
    "Tomorrow\n{}",
    "{}\nHold on, let me think",
    "{}\n\nDon't play it yet",
    "{}\nOr maybe 117",
    "{}. No wait",
    "{}. Or not!",
    "{}, I think",
    "{}?",
    "{} if I can",
    "{} next turn",
    "{} ❌",
    "{} - unless Rowan objects",
    "{}\nBut only if the bank has enough",
    "{}\n\nUnless Rowan resigns",
    "{}\nThat is for my next turn",
    "If Rowan buys 117:\n{}",
    "If Rowan buys 117\n\n{}",
    "Next turn:\n{}",
    "For game 13\n{}",
    "Rowan told me:\n{}",
    "Maybe. {}",
    "What does this mean:\n{}",
    "What does this mean?\n\n{}",
    "How do I\n{}",
    "Please explain\n{}",
    "Your mail says I could play\n{}",
    "I bet Bob will\n{}",
    "Last time I wrote\n{}",
    "{}\nand nothing happened",
    "Here is a bad move:\n{}",
    "{}\nNot this go, the one after",
    "{}\n\nArgh, hit send too soon",
    "{}\nPlease check with me first",
    "{}\nsay: oops I meant blue",
    "{}\nThe level 2 one",
    "Should I {}",
    "Don't {}",
    "Later: {}",
    '"{}"',
    f"{SIGNATURE}\n{{}}",
]
WORDINGS = [(move, each.strip()) for move, said in PLAIN.items() for each in said.split("|")]


@pytest.mark.parametrize(("move", "text"), WORDINGS)
def test_a_plain_statement_is_played(move, text):
    assert played(reading(text)) == move


def test_a_card_is_read_as_our_mail_describes_it_and_only_so():
    card = rules.CARDS[204]
    assert played(reading(f"buy card 204 ({card.bonus.word}, {card.points} prestige)")) == "buy 204"
    assert played(reading("buy card 204 (gold)")) is None


@pytest.mark.parametrize("around", AROUND)
def test_chat_and_signatures_leave_it_alone(around):
    found = reading(around.format("take 2 red"))
    assert (played(found), found.commands, found.passed_over) == (RED, set(), ())


@pytest.mark.parametrize("around", IN_DOUBT)
@pytest.mark.parametrize("move", ["take 2 red", "Buy 204"])
def test_nothing_is_played_that_is_corrected_or_not_meant_now(around, move):
    assert played(reading(around.format(move))) is None


@pytest.mark.parametrize(
    "line", ["Edit: take 2 blue", "Oops, blue I mean", "Actually make that blue"]
)
def test_a_correction_is_what_is_asked_about(line):
    assert reading(f"take 2 red\n{line}") == Reading(("take blue blue",), unsure=True)


def test_another_move_in_the_subject_is_a_doubt():
    assert played(reading("take 2 red", subject="take 2 blue")) is None
    assert played(reading("take 2 red", subject="take red red")) == RED
    assert played(reading("take 2 red", subject="Re: take 2 blue")) == RED


@pytest.mark.parametrize("below", ["actually no", "\nSorry, I cannot play after all", "No"])
def test_an_acceptance_that_is_taken_back_is_none(below):
    assert "accept" not in reading(f"accept\n{below}").commands


def test_a_corrected_plan_or_holiday_is_named():
    assert reading("plan buy 204\nscratch that") == Reading(passed_over=("plan buy 204",))
    found = reading("away until 14 January\nEdit: I mean 16 January")
    assert (found.away, found.passed_over) == ("14 january", ("Edit: I mean 16 January",))


def test_talk_may_follow_a_move_on_its_line():
    assert reading("take 2 red, say: Hello. Nice one") == Reading((RED,), say="Hello. Nice one")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("white blue green", [THREE]),
        ("tkae whte, blue, gren", [THREE]),
        ("WBG", [THREE]),
        ("I took 2 red", [RED]),
        ("🔴🔴", [RED]),
        ("take 3: white blue green", [THREE]),
        ('"take red red"', [RED]),
        ("take 2 red if I can", [RED]),
        ("204", ["buy 204", "reserve 204"]),
        ("I want the blue one, 204", ["buy 204", "reserve 204"]),
        ("buy204", ["buy 204"]),
        ("res 204", ["reserve 204"]),
        ("resreve tier 3", ["reserve deck 3"]),
        ("I won't buy 204", []),
        ("buy 204 or take 2 red", []),
    ],
)
def test_what_is_probably_meant_is_only_guessed(text, meant):
    found = reading(text)
    assert (found.moves, guesses(found.attempt)) == ((), meant)


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("I accept", "accept"),
        ("Yes, I accept, thanks!", "accept"),
        ("Accepted. Looking forward to it", "accept"),
        ("I'm in 🎉", "accept"),
        ("Confirmed", "confirm"),
        ("I confirm.", "confirm"),
        ("Yes please", "yes"),
        ("👍", "yes"),
        ("Yes, that's right", "yes"),
        ("Yes that’s what I meant", "yes"),
        ("Yes, sorry for the typo", "yes"),
        ("No thanks", "no"),
        ("Help please", "help"),
        ("I resign", "resign"),
        (f"Stop\n\n{SIGNATURE}", "stop"),
    ],
)
def test_a_command_is_read_despite_courtesy(text, command):
    assert reading(text).commands == {command}


@pytest.mark.parametrize(
    "text", ["Please stop!", "I accept. But only if it is short", "I can't accept"]
)
def test_what_only_looks_like_one_is_not(text):
    assert not reading(text).commands


@pytest.mark.parametrize("line", ["Stop", "Help", "Resign", "Back", "Away until 3 May", "say: hi"])
@pytest.mark.parametrize("above", ["", "take 2 red\n\n"])
def test_a_signature_never_acts_and_what_is_passed_over_is_named(above, line):
    found = reading(f"{above}{SIGNATURE}\n\n{line}")
    assert found == Reading(found.moves, passed_over=(line,))


@pytest.mark.parametrize(
    "below", [SIGNATURE, "Alex\n555 0100", "+44 20 7946 0000", "a@example.org"]
)
def test_talk_stops_before_a_signature(below):
    assert reading(f"say: good game\n{below}").say == "good game"


@pytest.mark.parametrize(
    ("text", "away"),
    [
        ("take 2 red\nI'm away until 14 April", "14 april"),
        ("take 2 red. Away till the 14th!", "the 14th"),
        ("take 2 red, I am on holiday until next Monday, sorry", "next monday"),
        ("take 2 red\nAlex\n\nPS I'll be away for a week", "for a week"),
        ("take 2 red\nI'm away, back on Friday", "friday"),
    ],
)
def test_a_holiday_is_read_beside_a_move(text, away):
    assert reading(text) == Reading((RED,), away=away)


@pytest.mark.parametrize(
    "said",
    [
        "Might be away from home next week",
        "I won't be able to play until 5 January",
        "awya until 5 January",
        "Please stop sending me these emails",
    ],
)
def test_an_unclear_wish_is_not_dropped(said):
    assert reading(f"take 2 red\n{said}").passed_over == (said,)
    assert reading("take 2 red\nI was away until Monday") == Reading((RED,))


@st.composite
def moves(draw):
    """Each as the notation writes it, and in one of the ways that people do."""

    def said(colours):
        names = [lambda c: c.word, lambda c: c.gem, lambda c: "WBGRKY"[c], lambda c: f"a {c.word}"]
        joint, name = (
            draw(st.sampled_from([" ", ", ", " & ", "/", " and "])),
            draw(st.sampled_from(names)),
        )
        return " ".join(c.word for c in sorted(colours)), joint.join(map(name, colours))

    gem, card = st.sampled_from(rules.COLOURS[:5]), draw(st.sampled_from(sorted(rules.CARDS)))
    taken = said(
        draw(st.lists(gem, min_size=1, max_size=3, unique=True) | gem.map(lambda c: [c, c]))
    )
    named = draw(st.sampled_from(["", "#", "card "])) + str(card)
    gold = draw(st.sampled_from(["", " and take a gold", " + gold"]))
    actions = [(f"take {taken[0]}", f"take {taken[1]}"), (f"buy {card}", f"buy {named}")]
    move, text = draw(st.sampled_from([*actions, (f"reserve {card}", f"reserve {named}{gold}")]))
    if not move.startswith("buy") and draw(st.booleans()):
        back = said(draw(st.lists(st.sampled_from(rules.COLOURS), min_size=1, max_size=2)))
        verb = draw(st.sampled_from([" return ", ", returning ", " and give back ", "\ndiscard "]))
        move, text = f"{move} return {back[0]}", text + verb + back[1]
    lead = draw(st.sampled_from(["", "I’ll ", "Ok, ", "Please ", "Hi Ruby! I'm going to "]))
    end = draw(st.sampled_from(["", ".", " please", ", thanks!", " 🙂", ". Cheers, Alex"]))
    return move, draw(st.sampled_from([str, str.lower, str.upper]))(lead + text + end)


@settings(derandomize=True, database=None, deadline=None, max_examples=600)
@given(moves(), st.sampled_from(["{}", *AROUND]), st.sampled_from(IN_DOUBT))
def test_a_dressed_move_is_itself_or_a_question_and_never_another(dressed, around, doubt):
    move, text = dressed
    found = reading(around.format(text))
    assert played(found) in {move, None}
    assert move in found.moves or move in guesses(found.attempt), around.format(text)
    assert played(reading(doubt.format(text))) is None
