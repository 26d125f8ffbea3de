"""Another deal that would have led to the same position, as one seat saw it."""

import random
from collections.abc import Sequence

from games import rules


def is_open(position: rules.Position, seat: int) -> bool:
    """Whether the seat has anything to play on for."""
    return position.to_move is not None and seat not in position.departed


def reshuffled(
    deal: rules.Deal, players: int, entries: Sequence[str], seat: int, rng: random.Random
) -> rules.Deal:
    """The cards that `seat` had not seen after these entries change places, level by level."""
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
