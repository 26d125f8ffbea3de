"""Positions for tests, described in a few words."""

import random

import pytest

from games.rules import (
    CARDS,
    NOBLES,
    Deal,
    End,
    Hand,
    Leave,
    MoveError,
    Position,
    Reserved,
    StandIn,
    apply,
    legal_moves,
    read_entry,
    write_move,
)

# Cards in the order of their numbers: 101 to 104, 201 to 204 and 301 to 304 lie face up.
DECKS = {"1": [*range(101, 141)], "2": [*range(201, 231)], "3": [*range(301, 321)]}


def tokens(white=0, blue=0, green=0, red=0, black=0, gold=0):
    return (white, blue, green, red, black, gold)


def gems(**counts):
    return tokens(**counts)[:5]


def reserved(*numbers, secret=False):
    return tuple(Reserved(CARDS[number], number // 100, secret) for number in numbers)


def ordered_deal(players=2):
    return Deal.from_json({"decks": DECKS, "nobles": [*NOBLES][: players + 1]}, players)


def table(*hands, players=2, **changes):
    """The opening of the ordered deal, with the first hands and any other fields replaced."""
    opening = Position.opening(ordered_deal(players), players)
    return opening._replace(hands=(*hands, *opening.hands[len(hands) :]), **changes)


def stuck(**changes):
    """A hand that can only pass, once the bank has no colours."""
    return Hand(reserved=reserved(318, 319, 320), **changes)


def after(position, *entries):
    for text in entries:
        position = apply(position, read_entry(text))
    return position


def refusal(position, text):
    with pytest.raises(MoveError) as caught:
        after(position, text)
    return caught.value


def listed(position, beginning=""):
    return [text for text in map(write_move, legal_moves(position)) if text.startswith(beginning)]


def random_game(seed):
    """Each position of a random game, with the entry that follows it (None after the last)."""
    rng = random.Random(seed)
    players = 2 + seed % 3
    position = Position.opening(Deal.shuffled(players, rng), players)
    while position.to_move is not None:
        entry = _random_entry(position, rng)
        yield position, entry
        position = apply(position, entry)
    yield position, None


def _random_entry(position, rng):
    seat, chance = rng.choice(position.playing), rng.random()
    if chance < 0.005:
        return Leave(seat)
    if chance < 0.008 and not position.hands[seat].standin:
        return StandIn(seat)
    return End() if chance > 0.999 else rng.choice(legal_moves(position))
