"""A move half made. It lives in the page's address, so every tap is a plain link."""

from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import urlencode

from django.http import QueryDict

from games import rules
from games.rules import Colour
from games.selectors import Sight, coming_turn

BY_WORD = {colour.word: colour for colour in rules.COLOURS}
MOST_TOKENS = 5  # Nothing takes, returns or pays in gold more than this.

Colours = tuple[Colour, ...]


@dataclass(frozen=True)
class Draft:
    turn: int | None = None  # The one that it is for. None for whoever only looks.
    take: Colours = ()
    card: int | None = None
    reserve: bool = False  # The card, even though it could be bought.
    deck: int | None = None
    gold: Colours = ()  # Colours kept by spending gold in their place.
    give: Colours = ()
    noble: str = ""
    otherwise: bool = False  # For a plan: in case its last step cannot be played.

    @classmethod
    def read(cls, query: QueryDict, seen: Sight) -> Self:
        """What is malformed is ignored, and so is a move drafted for another turn."""
        card, turn = _number(query, "card"), coming_turn(seen)
        if turn is None:
            return cls(card=None if "turn" in query else card)
        if _number(query, "turn") not in {None, turn}:
            return cls(turn)
        return cls(
            turn=turn,
            take=_colours(query, "take"),
            card=card,
            reserve="reserve" in query,
            deck=_number(query, "deck"),
            gold=_colours(query, "gold"),
            give=_colours(query, "give"),
            noble=query.get("noble", "")[:3],
            otherwise="otherwise" in query,
        )

    def __str__(self) -> str:
        """As a link, which without scripts also brings the keyboard to the preview."""
        fields = {
            name: "-".join(colour.word for colour in value) if isinstance(value, tuple) else value
            for name, value in vars(self).items()
            if value
        }
        return f"?{urlencode(fields)}#dock"

    @property
    def blank(self) -> Self:
        return type(self)(self.turn, otherwise=self.otherwise)

    def tap_token(self, colour: Colour, view: rules.View) -> Self:
        """Add the token if some legal take has room for it; else put it back, or start over."""
        for take in [(*self.take, colour)] + ([] if colour in self.take else [(colour,)]):
            if _begins_a_take(take, view):
                return replace(self.blank, take=take)
        return replace(self.blank, take=tuple(each for each in self.take if each != colour))

    def tap_card(self, card: rules.Card) -> Self:
        return self.blank if self.card == card.id else replace(self.blank, card=card.id)

    def tap_deck(self, level: int) -> Self:
        return self.blank if self.deck == level else replace(self.blank, deck=level)


def _begins_a_take(take: Colours, view: rules.View) -> bool:
    wanted = rules.tokens_of(take)
    return any(
        all(part <= whole for part, whole in zip(wanted, action.tokens, strict=True))
        for action in rules.legal_actions(view)
        if isinstance(action, rules.Take)
    )


def _number(query: QueryDict, name: str) -> int | None:
    text = query.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 6 else None


def _colours(query: QueryDict, name: str) -> Colours:
    words = query.get(name, "").split("-")[:MOST_TOKENS]
    return tuple(BY_WORD[word] for word in words if word in BY_WORD)
