"""List the legal actions and moves of the seat on turn."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from games.rules.components import Noble
from games.rules.effects import nobles_due, tokens_gained
from games.rules.limits import LEVELS, PILE_FOR_TWO, RESERVE_LIMIT, TOKEN_LIMIT
from games.rules.moves import Action, Buy, Move, Pass, Reserve, ReserveDeck, Take
from games.rules.prices import can_afford, other_payments
from games.rules.tabletop import Tabletop, face_up, hand_on_turn, on_offer
from games.rules.tokens import GEMS, Tokens, handfuls, plus, tokens_of


def legal_moves(table: Tabletop) -> list[Move]:
    """Every legal move, in canonical form."""
    if table.to_move is None:
        return []
    moves = _with_returns(table, [*takes(table.bank), *reservations(table)])
    for buy in purchases(table):
        moves += _with_payments(table, buy)
    return moves or completions(table, Pass())


def legal_actions(table: Tabletop) -> list[Action]:
    if table.to_move is None:
        return []
    actions: list[Action] = [*takes(table.bank), *reservations(table), *purchases(table)]
    return actions or [Pass()]


@lru_cache(maxsize=1 << 12)
def takes(bank: Tokens) -> tuple[Take, ...]:
    """Return the legal takes: three colours (or all that are left), or two from a pile of 4+."""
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
    if isinstance(action, Buy):
        return _with_payments(table, action)
    return _with_returns(table, [action])


def _with_payments(table: Tabletop, buy: Buy) -> list[Move]:
    moves = [Move(buy, pay) for pay in (None, *other_payments(hand_on_turn(table), buy.card))]
    return _with_nobles(moves, nobles_due(table, buy))


def _with_returns(table: Tabletop, actions: Sequence[Action]) -> list[Move]:
    held = hand_on_turn(table).tokens
    moves = [
        Move(action, None, returned)
        for action in actions
        for returned in ways_to_return(plus(held, tokens_gained(table, action)))
    ]
    # None of these actions adds a bonus, so the same nobles are due after each as after a pass.
    return _with_nobles(moves, nobles_due(table, Pass()))


def _with_nobles(moves: list[Move], due: list[Noble]) -> list[Move]:
    if len(due) < 2:
        return moves
    return [move._replace(noble=noble) for move in moves for noble in due]


def excess(held: Tokens) -> int:
    return max(sum(held) - TOKEN_LIMIT, 0)


@lru_cache(maxsize=1 << 13)
def ways_to_return(held: Tokens) -> tuple[Tokens, ...]:
    return handfuls(held, excess(held))
