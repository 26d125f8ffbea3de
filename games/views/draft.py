"""A move that is being put together. It is kept in the query string, so every tap is a link."""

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
    turn: int | None = None  # The turn that it is for. None if the viewer has no turn to come.
    take: Colours = ()
    card: int | None = None
    reserve: bool = False  # Reserve the card even though it could be bought.
    deck: int | None = None
    gold: Colours = ()  # Colours kept by spending gold in their place.
    give: Colours = ()
    noble: str = ""
    otherwise: bool = False  # The move is a fallback for the plan's last step, not a new step.

    @classmethod
    def read(cls, query: QueryDict, seen: Sight) -> Self:
        """Parse the query string, ignoring malformed values and a draft for another turn."""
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
        """Return the draft as a link. Without scripts, `#dock` moves the focus to the preview."""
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
        """Add the token if a legal take allows it. Otherwise unselect it, or start a new take."""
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
