"""A seat's hand: its tokens, cards, nobles and reserved cards."""

from typing import Any, NamedTuple

from games.rules.components import CARDS, NOBLES, Card, Noble
from games.rules.tokens import NO_BONUSES, NO_TOKENS, Tokens


class Reserved(NamedTuple):
    card: Card | None  # None in the view of someone who may not see the card.
    level: int
    secret: bool  # True if it was reserved from the top of a deck.


class Hand(NamedTuple):
    tokens: Tokens = NO_TOKENS
    bonuses: Tokens = NO_BONUSES
    points: int = 0
    cards: tuple[Card, ...] = ()
    nobles: tuple[Noble, ...] = ()
    reserved: tuple[Reserved, ...] = ()
    left: bool = False
    standin: bool = False

    def with_card(self, card: Card) -> "Hand":
        return self._replace(
            bonuses=self.bonuses_with(card),
            points=self.points + card.points,
            cards=(*self.cards, card),
            reserved=tuple(held for held in self.reserved if held.card != card),
        )

    def with_reserved(self, card: Card, *, secret: bool) -> "Hand":
        return self._replace(reserved=(*self.reserved, Reserved(card, card.level, secret)))

    def with_noble(self, noble: Noble) -> "Hand":
        return self._replace(points=self.points + noble.points, nobles=(*self.nobles, noble))

    def bonuses_with(self, card: Card) -> Tokens:
        bonuses = list(self.bonuses)
        bonuses[card.bonus] += 1
        return tuple(bonuses)

    def to_json(self) -> dict[str, Any]:
        return {
            "tokens": list(self.tokens),
            "cards": [card.id for card in self.cards],
            "nobles": [noble.id for noble in self.nobles],
            "reserved": [[held.card.id, held.secret] for held in self.reserved if held.card],
            "left": self.left,
            "standin": self.standin,
        }

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Hand":
        hand = Hand(tuple(data["tokens"]), left=data["left"], standin=data["standin"])
        for number in data["cards"]:
            hand = hand.with_card(CARDS[number])
        for name in data["nobles"]:
            hand = hand.with_noble(NOBLES[name])
        for number, secret in data["reserved"]:
            hand = hand.with_reserved(CARDS[number], secret=secret)
        return hand
