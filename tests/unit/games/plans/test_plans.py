import pytest

from games import plans, rules
from games.rules import CARDS, NOBLES, Hand
from splendor_site.core.errors import Invalid
from tests.support.positions import COURTED, owning
from tests.support.tables import after, random_game, reserved, table, tokens


def decided(text, position):
    move, rest = plans.decide(plans.read(text), rules.view(position, position.to_move))
    return rules.write_move(move), str(rest)


def handed_back(text, position):
    with pytest.raises(plans.HandedBack) as caught:
        decided(text, position)
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "buy 204 if it is still there, else take white blue red",
        "Buy 204; take white blue red.",
        "buy 204 or else take white blue red",
        "buy 204, take white blue red",
    ],
)
def test_choices_are_read_as_people_write_them(text):
    assert plans.read(text).written == [["buy 204", "take white blue red"]]
    assert plans.read(f"{text} unless someone nears 15").stop_at == 12


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Take W B R, and then buy #136", "take white blue red then buy 136"),
        ("take red red then return blue then buy 204", "take red red return blue then buy 204"),
        ("Save up for card 206", "save for 206"),
        ("buy 101 else save for 102 -> reserve 301", "buy 101 else save for 102 then reserve 301"),
    ],
)
def test_steps_are_read_and_written_back(text, written):
    assert str(plans.read(text)) == written
    assert plans.read(written) == plans.read(text)


@pytest.mark.parametrize("text", ["", "pass then", " then ".join(["pass"] * 9), "pass " * 300])
def test_a_plan_past_its_limits_is_refused(text):
    with pytest.raises(Invalid):
        plans.read(text)


@pytest.mark.parametrize(
    "text",
    [
        "take gold",
        "buy 101 else take gold",
        "take red red red",
        "take red red blue",
        "take red red then buy 101 then buy 101",
        "buy 101 return red",
        "buy 101 pay blue blue",
        "buy 101 noble N9",
        "buy 140",
        "save for 320",
    ],
)
def test_what_can_never_be_played_is_refused(text):
    with pytest.raises(rules.MoveError, match="can never be played"):
        plans.check(plans.read(text), rules.view(table(Hand(), owning(140)), 0))


def test_a_refusal_does_not_tell_a_card_in_the_deck_from_one_in_a_hand():
    def refusal(position):
        with pytest.raises(rules.MoveError) as caught:
            plans.check(plans.read("save for 320"), rules.view(position, 0))
        plans.check(plans.read("buy 320"), rules.view(position, 0))
        return str(caught.value)

    assert refusal(table()) == refusal(table(Hand(), Hand(reserved=reserved(320, secret=True))))


@pytest.mark.parametrize(
    ("held", "move"),
    [
        (tokens(), "take red red"),
        (tokens(red=4, black=2), "take red black"),
        (tokens(red=5, black=1), "take black black"),
        (tokens(red=4, black=2, gold=2), "buy 204"),
    ],
)
def test_saving_takes_what_leaves_least_missing_and_then_buys(held, move):
    position = table(Hand(tokens=held), bank=tokens(0, 0, 0, 4, 4, 3))
    assert decided("save for 204", position) == (move, "" if "buy" in move else "save for 204")


def test_saving_stays_within_ten_tokens_if_it_can_and_else_hands_back():
    assert decided("save for 204", table(Hand(tokens=tokens(4, 4))))[0] == "take red red"
    assert "eturn" in handed_back("save for 204", table(Hand(tokens=tokens(4, 4, 1))))
    assert "none of the gems" in handed_back("save for 204", table(bank=tokens(4, 4, 4)))


def test_a_first_choice_that_only_needs_a_token_returned_is_not_skipped():
    position = table(Hand(tokens=tokens(3, 3, 3)))
    assert "eturn" in handed_back("take red red else reserve 101", position)
    assert decided("take red red return blue else reserve 101", position)[0].endswith("blue")


def test_a_first_choice_that_only_needs_a_noble_chosen_is_not_skipped():
    nobles = tuple(NOBLES[name] for name in ("N1", "N3", "N6"))
    position = table(owning(*COURTED), nobles=nobles)
    assert "noble" in handed_back("take red red else reserve 101 noble N1", position)


def test_gems_are_not_taken_for_a_card_that_has_gone():
    position = after(table(), "take white blue green", "reserve 101")
    assert "Card 101" in handed_back("take red red then buy 101", position)
    assert decided("take red red then buy 101 else buy 102", position)[0] == "take red red"


@pytest.mark.parametrize("seed", range(6))
def test_saving_plays_only_legal_moves_that_bring_the_card_nearer(seed):
    played = 0
    for position, entry in list(random_game(seed))[::3]:
        if entry is None:
            continue
        view = rules.view(position, position.to_move)
        for card in rules.on_offer(view):
            try:
                text, rest = decided(f"save for {card.id}", position)
            except plans.HandedBack:
                continue
            played += 1
            before, then = (each.hands[view.you] for each in (position, after(position, text)))
            if rest:
                assert sum(rules.shortfall(then, card)) < sum(rules.shortfall(before, card))
            else:
                assert CARDS[card.id] in then.cards
    assert played
