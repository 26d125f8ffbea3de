"""Stored games in positions that would take long to reach by play."""

from games.models import Game
from games.rules import CARDS, NOBLES, Hand
from tests.support.games import fresh, start_game
from tests.support.tables import reserved, table, tokens


def owning(*cards, **changes):
    hand = Hand(**changes)
    for number in cards:
        hand = hand.with_card(CARDS[number])
    return hand


def game_at(position, *players, **terms):
    """Its log does not lead to the position, so it can be played but not replayed."""
    game = start_game(*players, **terms)
    Game.objects.filter(pk=game.pk).update(stored_position=position.to_json())
    return fresh(game)


# Four each of white, blue and green, for which N1, N3 and N6 would all visit.
COURTED = (*range(105, 113), *range(117, 121))


def crowded_table():
    """All that can be on a table at once: full hands, and a move with every step to choose."""
    held = tokens(2, 2, 1, 2, 1, 2)
    return table(
        owning(*COURTED, tokens=held, reserved=reserved(221, 310) + reserved(131, secret=True)),
        owning(125, 126, 229, tokens=tokens(1, 2, 3), reserved=reserved(205, 206, 305)),
        owning(133, 230, tokens=tokens(red=3), reserved=reserved(207, 208, 306, secret=True)),
        owning(134, 320, tokens=tokens(black=4), reserved=reserved(209, 210, 307)),
        players=4,
        bank=tokens(4, 3, 3, 2, 2, 3),
        nobles=tuple(NOBLES[name] for name in ("N1", "N3", "N6", "N8", "N10")),
    )
