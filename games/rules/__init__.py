"""The rules of Splendor as immutable values and pure functions. See docs/rules.md."""

from games.rules.choices import legal_actions, legal_moves
from games.rules.components import CARDS, NOBLES, Card, Noble
from games.rules.deal import Deal
from games.rules.effects import Effects, effects, held_after, nobles_due
from games.rules.entries import End, Entry, Leave, StandIn, apply, read_entry, replay, write_entry
from games.rules.errors import (
    BadRecord,
    IllegalMove,
    IncompleteMove,
    InvalidDeal,
    MoveError,
    UnreadableMove,
)
from games.rules.examples import suggestion
from games.rules.hand import Hand, Reserved
from games.rules.limits import LEVELS, RESERVE_LIMIT, ROUND_LIMIT, TOKEN_LIMIT, WINNING_POINTS
from games.rules.moves import Action, Buy, Move, Pass, Reserve, ReserveDeck, Take
from games.rules.notation import write_move
from games.rules.outcome import Outcome, Termination
from games.rules.position import Position
from games.rules.prices import (
    can_afford,
    default_payment,
    noble_distance,
    payments,
    price,
    shortfall,
)
from games.rules.reading import read_move
from games.rules.records import check_record
from games.rules.referee import judge
from games.rules.tabletop import Tabletop, on_offer
from games.rules.tokens import (
    COLOURS,
    GEMS,
    NO_TOKENS,
    Colour,
    Tokens,
    by_colour,
    colours_of,
    describe_tokens,
    tokens_of,
)
from games.rules.turns import play
from games.rules.views import View, view

__all__ = [
    "CARDS",
    "COLOURS",
    "GEMS",
    "LEVELS",
    "NOBLES",
    "NO_TOKENS",
    "RESERVE_LIMIT",
    "ROUND_LIMIT",
    "TOKEN_LIMIT",
    "WINNING_POINTS",
    "Action",
    "BadRecord",
    "Buy",
    "Card",
    "Colour",
    "Deal",
    "Effects",
    "End",
    "Entry",
    "Hand",
    "IllegalMove",
    "IncompleteMove",
    "InvalidDeal",
    "Leave",
    "Move",
    "MoveError",
    "Noble",
    "Outcome",
    "Pass",
    "Position",
    "Reserve",
    "ReserveDeck",
    "Reserved",
    "StandIn",
    "Tabletop",
    "Take",
    "Termination",
    "Tokens",
    "UnreadableMove",
    "View",
    "apply",
    "by_colour",
    "can_afford",
    "check_record",
    "colours_of",
    "default_payment",
    "describe_tokens",
    "effects",
    "held_after",
    "judge",
    "legal_actions",
    "legal_moves",
    "noble_distance",
    "nobles_due",
    "on_offer",
    "payments",
    "play",
    "price",
    "read_entry",
    "read_move",
    "replay",
    "shortfall",
    "suggestion",
    "tokens_of",
    "view",
    "write_entry",
    "write_move",
]
