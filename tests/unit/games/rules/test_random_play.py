"""What holds in every position of seeded random games, leaving and stand-ins included."""

import json
import random
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

import pytest

from games.rules import (
    CARDS,
    COLOURS,
    NOBLES,
    Buy,
    Leave,
    Move,
    MoveError,
    Pass,
    Position,
    Reserve,
    ReserveDeck,
    Take,
    judge,
    legal_actions,
    legal_moves,
    read_entry,
    read_move,
    tokens_of,
    view,
    write_entry,
    write_move,
)
from tests.support.tables import random_game

pytestmark = pytest.mark.parametrize("seed", range(12))


@cache
def game(seed):
    return list(random_game(seed))


def positions(seed, every=1):
    return [position for position, _ in game(seed)[seed % every :: every]]


def piles(*sizes):
    return [tokens_of(c) for size in sizes for c in combinations_with_replacement(COLOURS, size)]


ACTIONS = [
    *map(Take, piles(1, 2, 3)),
    Take((1, 1, 1, 1, 0, 0)),
    *map(Reserve, CARDS.values()),
    *map(ReserveDeck, (1, 2, 3)),
    *map(Buy, CARDS.values()),
    Pass(),
]


def verdict(table, move):
    try:
        return judge(table, move)
    except MoveError as error:
        return error.code, error.rule, str(error)


def test_tokens_are_conserved(seed):
    for position in positions(seed):
        holders = [position.bank, *(hand.tokens for hand in position.hands)]
        assert tuple(map(sum, zip(*holders, strict=True))) == positions(seed)[0].bank
        assert min(map(min, holders)) >= 0
        assert max(map(sum, holders[1:])) <= 10


def test_cards_and_nobles_are_conserved(seed):
    out_of_play = []
    for position, entry in game(seed):
        cards = [card for row in position.market + position.decks for card in row if card]
        nobles = list(position.nobles)
        for hand in position.hands:
            cards += [*hand.cards, *(held.card for held in hand.reserved)]
            nobles += hand.nobles
        assert sorted(cards + out_of_play) == sorted(CARDS.values())
        assert sorted(nobles) == sorted(positions(seed)[0].nobles)
        if isinstance(entry, Leave):
            out_of_play += [held.card for held in position.hands[entry.seat].reserved]


def test_a_stored_position_reads_back_equal(seed):
    for position in positions(seed):
        assert Position.from_json(json.loads(json.dumps(position.to_json()))) == position


def test_what_is_written_reads_back_the_same(seed):
    for position, entry in game(seed)[:-1]:
        assert read_entry(write_entry(entry)) == entry
        for move in legal_moves(position)[::7]:
            assert read_move(write_move(move)) == move


def test_the_listed_moves_are_those_of_a_second_reading_of_the_rules(seed):
    for position in positions(seed, every=5):
        if position.to_move is not None:
            assert Counter(legal_moves(position)) == Counter(moves_by_the_book(position))
            assert set(legal_actions(position)) == {move.action for move in legal_moves(position)}


def test_every_listed_move_is_accepted_and_no_other(seed):
    rng = random.Random(seed)
    for position in positions(seed, every=15):
        moves = legal_moves(position)
        assert [judge(position, move) for move in moves] == moves
        for move in [*map(Move, ACTIONS), *near_misses(moves, rng)]:
            judged = verdict(position, move)
            if isinstance(judged, Move):
                assert judged in moves
                assert (judged.action, judged.returns) == (move.action, move.returns)
                assert move.pay in (judged.pay, ways_to_pay(position, move.action)[0])
                assert move.noble in (None, *nobles_met(position, move.action))
                assert judged.noble in (None, move.noble)


def test_moving_unseen_cards_changes_no_view_and_no_refusal(seed):
    rng = random.Random(seed)
    for position in positions(seed, every=30):
        if position.outcome:
            continue
        for viewer in (None, *range(len(position.hands))):
            assert view(reshuffled(position, viewer, rng), viewer) == view(position, viewer)
        other, seen = reshuffled(position, position.to_move, rng), view(position, position.to_move)
        assert legal_moves(seen) == legal_moves(position)
        for move in [Move(kind(card)) for kind in (Buy, Reserve) for card in CARDS.values()]:
            assert verdict(position, move) == verdict(other, move) == verdict(seen, move)


def near_misses(moves, rng):
    some = piles(0, 1, 2, 3)
    for move in rng.sample(moves, min(len(moves), 10)):
        yield from (move._replace(returns=pile) for pile in rng.sample(some, 10))
        yield from (move._replace(pay=pile) for pile in rng.sample(some, 10))
        yield from (move._replace(noble=noble) for noble in (None, *NOBLES.values()))


def reshuffled(position, viewer, rng):
    """The position with every card that `viewer` cannot see dealt again."""
    decks = [rng.sample(deck, len(deck)) for deck in position.decks]

    def swapped(held):
        decks[held.level - 1].append(held.card)
        return held._replace(card=decks[held.level - 1].pop(0))

    hands = tuple(
        hand._replace(
            reserved=tuple(swapped(r) if r.secret and seat != viewer else r for r in hand.reserved)
        )
        for seat, hand in enumerate(position.hands)
    )
    return position._replace(hands=hands, decks=tuple(map(tuple, decks)))


# The rules once more, by trial of every candidate and with none of the library's arithmetic.


def moves_by_the_book(position):
    hand = position.hands[position.to_move]
    actions = [action for action in ACTIONS if allowed(position, action)] or [Pass()]
    for action in actions:
        due = nobles_met(position, action)
        gain = (
            0,
            0,
            0,
            0,
            0,
            int(isinstance(action, Reserve | ReserveDeck) and position.bank[5] > 0),
        )
        gain = action.tokens if isinstance(action, Take) else gain
        held = [hand.tokens[c] + gain[c] for c in range(6)]
        over = [p for p in piles(max(sum(held) - 10, 0)) if all(p[c] <= held[c] for c in range(6))]
        pays = [None, *ways_to_pay(position, action)[1:]]
        for choice in product(pays, over, due if len(due) > 1 else [None]):
            yield Move(action, *choice)


def allowed(position, action):
    hand, bank = position.hands[position.to_move], position.bank
    market = [card for row in position.market for card in row]
    match action:
        case Take(taken):
            colours = [c for c in range(6) if taken[c]]
            if taken[5] or any(taken[c] > bank[c] for c in colours):
                return False
            if max(taken) == 1:
                return len(colours) == min(3, sum(pile > 0 for pile in bank[:5]))
            return sum(taken) == 2 and bank[colours[0]] >= 4
        case Reserve(card):
            return len(hand.reserved) < 3 and card in market
        case ReserveDeck(level):
            return len(hand.reserved) < 3 and position.decks[level - 1]
        case Buy(card):
            mine = [held.card for held in hand.reserved]
            return card in market + mine and ways_to_pay(position, action)
    return False


def ways_to_pay(position, action):
    """Least gold first. Any action but a purchase has only the default, None."""
    if not isinstance(action, Buy):
        return [None]
    hand = position.hands[position.to_move]
    due = [max(action.card.cost[c] - hand.bonuses[c], 0) for c in range(5)]
    colours = product(*(range(min(due[c], hand.tokens[c]) + 1) for c in range(5)))
    ways = [(*paid, sum(due) - sum(paid)) for paid in colours]
    return sorted((way for way in ways if way[5] <= hand.tokens[5]), key=lambda way: way[5])


def nobles_met(position, action):
    cards = [*position.hands[position.to_move].cards]
    cards += [action.card] if isinstance(action, Buy) else []
    bonuses = Counter(card.bonus for card in cards)
    return [n for n in position.nobles if all(bonuses[c] >= n.demands[c] for c in range(5))]
