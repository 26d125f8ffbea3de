"""Writing a move: the canonical form of logs, records and lists of legal moves."""

from games.rules.moves import Action, Buy, Move, Pass, Reserve, ReserveDeck, Take
from games.rules.tokens import Tokens, colours_of


def write_move(move: Move) -> str:
    clauses = [_write_action(move.action)]
    if move.pay is not None:
        clauses.append(f"pay {_write_tokens(move.pay)}")
    if any(move.returns):
        clauses.append(f"return {_write_tokens(move.returns)}")
    if move.noble:
        clauses.append(f"noble {move.noble.id}")
    return " ".join(clauses)


def _write_action(action: Action) -> str:
    match action:
        case Take(tokens):
            return f"take {_write_tokens(tokens)}"
        case Reserve(card):
            return f"reserve {card.id}"
        case ReserveDeck(level):
            return f"reserve deck {level}"
        case Buy(card):
            return f"buy {card.id}"
        case Pass():
            return "pass"


def _write_tokens(tokens: Tokens) -> str:
    return " ".join(colour.word for colour in colours_of(tokens)) or "nothing"
