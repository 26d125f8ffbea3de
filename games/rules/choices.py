"""Everything that the seat on turn may do."""

from functools import lru_cache
from itertools import combinations

from games.rules.consequences import held_after, nobles_due
from games.rules.limits import LEVELS, PILE_FOR_TWO, RESERVE_LIMIT, TOKEN_LIMIT
from games.rules.moves import Action, Buy, Move, Pass, Reserve, ReserveDeck, Take
from games.rules.prices import can_afford, payments
from games.rules.tabletop import Tabletop, face_up, hand_on_turn, on_offer
from games.rules.tokens import GEMS, NO_TOKENS, Tokens, handfuls, tokens_of


def legal_moves(table: Tabletop) -> list[Move]:
    """Every legal move, in canonical form."""
    return [move for action in legal_actions(table) for move in completions(table, action)]


def legal_actions(table: Tabletop) -> list[Action]:
    if table.to_move is None:
        return []
    actions: list[Action] = [*takes(table.bank), *reservations(table), *purchases(table)]
    return actions or [Pass()]


@lru_cache(maxsize=1 << 12)
def takes(bank: Tokens) -> tuple[Take, ...]:
    """Three colours, or all that are left if fewer; or two from a pile that is high enough."""
    left = [colour for colour in GEMS if bank[colour]]
    different = list(combinations(left, min(3, len(left)))) if left else []
    pairs = [(colour, colour) for colour in left if bank[colour] >= PILE_FOR_TWO]
    return tuple(Take(tokens_of(colours)) for colours in (*different, *pairs))


def reservations(table: Tabletop) -> list[Reserve | ReserveDeck]:
    if len(hand_on_turn(table).reserved) >= RESERVE_LIMIT:
        return []
    decks = [ReserveDeck(level) for level in LEVELS if table.deck_sizes[level - 1]]
    return [*map(Reserve, face_up(table)), *decks]


def purchases(table: Tabletop) -> list[Buy]:
    hand = hand_on_turn(table)
    return [Buy(card) for card in on_offer(table) if can_afford(hand, card)]


def completions(table: Tabletop, action: Action) -> list[Move]:
    """The moves that a legal action can become, with each payment, return and noble."""
    due = nobles_due(table, action)
    nobles = due if len(due) > 1 else [None]
    if isinstance(action, Buy):
        _default, *others = payments(hand_on_turn(table), action.card)
        return [Move(action, pay, NO_TOKENS, noble) for pay in (None, *others) for noble in nobles]
    returns = ways_to_return(held_after(table, action))
    return [Move(action, None, returned, noble) for returned in returns for noble in nobles]


def excess(held: Tokens) -> int:
    return max(sum(held) - TOKEN_LIMIT, 0)


def ways_to_return(held: Tokens) -> tuple[Tokens, ...]:
    return handfuls(held, excess(held))
