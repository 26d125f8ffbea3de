"""Reshuffle the cards that a seat has not seen, so that a game can be replayed from a position."""

import random
from collections.abc import Sequence

from games import rules


def is_open(position: rules.Position, seat: int) -> bool:
    """Return whether the game is running and the seat has neither left nor a stand-in."""
    return position.to_move is not None and seat not in position.departed


def reshuffled(
    deal: rules.Deal, players: int, entries: Sequence[str], seat: int, rng: random.Random
) -> rules.Deal:
    """Return the deal with the cards that `seat` has not seen shuffled within each level.

    The same entries then lead to a position that looks the same to that seat.
    """
    position = rules.replay(deal, players, entries)
    unseen = {card for deck in position.decks for card in deck}
    hidden = {
        held.card
        for owner, hand in enumerate(position.hands)
        for held in hand.reserved
        if held.card and held.secret and owner != seat
    }
    # With another card in the hand, a pass might not have been legal.
    if not any(entry.startswith("pass") for entry in entries):
        unseen |= hidden

    def mixed(deck: tuple[rules.Card, ...]) -> tuple[rules.Card, ...]:
        loose = [card for card in deck if card in unseen]
        rng.shuffle(loose)
        return tuple(loose.pop() if card in unseen else card for card in deck)

    return rules.Deal(tuple(map(mixed, deal.decks)), deal.nobles)
