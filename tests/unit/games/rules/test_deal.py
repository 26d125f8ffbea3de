import hashlib
import random
from collections import Counter

import pytest

from games.rules import CARDS, GEMS, NOBLES, Deal, Hand, InvalidDeal, Position
from tests.support.tables import DECKS, ordered_deal

THREE = ["N1", "N2", "N3"]


def test_each_colour_has_eight_six_and_four_cards():
    counts = Counter((card.level, card.bonus) for card in CARDS.values())
    assert counts == {(level, gem): 10 - 2 * level for level in (1, 2, 3) for gem in GEMS}


def test_nobles_demand_two_fours_or_three_threes():
    shapes = Counter(tuple(sorted(noble.demands)) for noble in NOBLES.values())
    assert shapes == {(0, 0, 0, 4, 4): 5, (0, 0, 3, 3, 3): 5}


@pytest.mark.parametrize(("players", "pile"), [(2, 4), (3, 5), (4, 7)])
def test_the_opening_depends_on_the_number_of_players(players, pile):
    deal = Deal.shuffled(players, random.Random(1))
    position = Position.opening(deal, players)
    assert position.bank == (pile, pile, pile, pile, pile, 5)
    assert len(position.nobles) == players + 1
    assert position.market == tuple(deck[:4] for deck in deal.decks)
    assert position.deck_sizes == (36, 26, 16)
    assert position.hands == (Hand(),) * players
    assert (position.turn, position.round, position.to_move) == (1, 1, 0)


def test_a_shuffle_depends_only_on_the_generator_given():
    first, again, other = (Deal.shuffled(3, random.Random(seed)) for seed in (1, 1, 2))
    assert first == again
    assert all(mine != theirs for mine, theirs in zip(first.decks, other.decks, strict=True))
    assert Deal.from_json(first.to_json(), 3) == first


def test_the_digest_hashes_the_salt_and_then_compact_json():
    decks = ",".join(f'"{level}":[{",".join(map(str, ids))}]' for level, ids in DECKS.items())
    text = 'c0ffee{"decks":{' + decks + '},"nobles":["N1","N2","N3"]}'
    assert ordered_deal().digest("c0ffee") == hashlib.sha256(text.encode()).hexdigest()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"decks": None}, '"decks" must be an object'),
        ({"decks": {"1": DECKS["1"]}}, '"decks" must be an object'),
        ({"decks": DECKS | {"3": "301"}}, "Deck 3 must be a list"),
        ({"decks": DECKS | {"3": [[301]]}}, "Deck 3 must be a list"),
        ({"decks": DECKS | {"3": [301.0, *DECKS["3"][1:]]}}, "Deck 3 must be a list"),
        ({"decks": DECKS | {"2": DECKS["2"][1:]}}, "Deck 2 lacks card 201"),
        ({"decks": DECKS | {"2": [*DECKS["2"], 201]}}, "Deck 2 holds a card twice"),
        ({"decks": DECKS | {"2": [*DECKS["2"], 101]}}, "not a level 2 card"),
        ({"nobles": ["N1", "N2"]}, "2 players need 3 nobles, not 2"),
        ({"nobles": ["N1", "N2", "N2"]}, "listed twice"),
        ({"nobles": ["N1", "N2", "N11"]}, '"nobles" must be a list'),
        ({"nobles": [{}, [], None]}, '"nobles" must be a list'),
    ],
)
def test_a_faulty_deal_is_refused_with_its_cause(changes, cause):
    with pytest.raises(InvalidDeal, match=cause):
        Deal.from_json({"decks": DECKS, "nobles": THREE} | changes, 2)


@pytest.mark.parametrize("junk", [None, [], "deal", 7])
def test_a_deal_is_an_object(junk):
    with pytest.raises(InvalidDeal, match="must be an object"):
        Deal.from_json(junk, 2)


@pytest.mark.parametrize("players", [1, 5, 2.0, "2", None, []])
def test_a_deal_is_for_two_to_four_players(players):
    with pytest.raises(InvalidDeal, match="2, 3 or 4 players"):
        Deal.from_json({"decks": DECKS, "nobles": THREE}, players)
