"""The rule by which "save for" chooses gems. See docs/help/reference/plans.md."""

from games import rules
from games.rules.choices import takes
from games.rules.tabletop import hand_on_turn
from games.rules.tokens import GOLD, lacking


def take_for(view: rules.View, card: rules.Card) -> rules.Take | None:
    """Return the best gems to take for this card, or None if the bank has none that it needs."""
    hand = hand_on_turn(view)
    short, room = rules.shortfall(hand, card), rules.TOKEN_LIMIT - sum(hand.tokens)
    others = [rules.shortfall(hand, other) for other in rules.on_offer(view) if other != card]
    wanted = [sum(bool(other[colour]) for other in others) for colour in rules.GEMS]

    def cost(take: rules.Take) -> tuple[int, ...]:
        left = lacking(take.tokens, short)
        missing = max(sum(left) - hand.tokens[GOLD], 0)
        use = sum(count * asked for count, asked in zip(take.tokens, wanted, strict=False))
        return sum(take.tokens) > room, missing, max(left), -sum(take.tokens), -use

    useful = [take for take in takes(view.bank) if lacking(take.tokens, short) != short]
    return min(useful, key=cost, default=None)
