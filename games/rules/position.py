"""The whole state of a game, secrets included."""

from typing import Any, NamedTuple

from games.rules.components import CARDS, NOBLES, Card, Noble
from games.rules.deal import Deal, check_players
from games.rules.hand import Hand
from games.rules.limits import (
    GEMS_FOR_PLAYERS,
    GOLD_IN_BANK,
    ROUND_LIMIT,
    ROW_LENGTH,
    WINNING_POINTS,
)
from games.rules.outcome import Outcome, Score, Termination
from games.rules.tabletop import Market
from games.rules.tokens import GEMS, Tokens


class Position(NamedTuple):
    turn: int
    round: int
    to_move: int | None
    bank: Tokens
    market: Market
    decks: tuple[tuple[Card, ...], ...]
    nobles: tuple[Noble, ...]
    hands: tuple[Hand, ...]
    round_scores: tuple[Score, ...]  # After the last complete round, for a game that is stopped.
    passed: tuple[int, ...] = ()  # The seats in the current run of passes.
    departed: tuple[int, ...] = ()  # The seats that left or got a stand-in, earliest first.
    termination: Termination | None = None

    @staticmethod
    def opening(deal: Deal, players: int) -> "Position":
        check_players(players)
        return Position(
            turn=1,
            round=1,
            to_move=0,
            bank=(GEMS_FOR_PLAYERS[players],) * len(GEMS) + (GOLD_IN_BANK,),
            market=tuple(deck[:ROW_LENGTH] for deck in deal.decks),
            decks=tuple(deck[ROW_LENGTH:] for deck in deal.decks),
            nobles=deal.nobles,
            hands=(Hand(),) * players,
            round_scores=(Score(0, 0),) * players,
        )

    @property
    def deck_sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self.decks))

    @property
    def playing(self) -> list[int]:
        """The seats that still take turns."""
        return [seat for seat, hand in enumerate(self.hands) if not hand.left]

    @property
    def scores(self) -> tuple[Score, ...]:
        return tuple([Score(hand.points, len(hand.cards)) for hand in self.hands])

    @property
    def prestige_reached(self) -> bool:
        return any(hand.points >= WINNING_POINTS and not hand.left for hand in self.hands)

    @property
    def last_round(self) -> bool:
        """Whether, as things stand, the game will end with the round being played."""
        return self.termination is None and (self.prestige_reached or self.round == ROUND_LIMIT)

    @property
    def outcome(self) -> Outcome | None:
        if self.termination is None:
            return None
        scores = self.round_scores if self.termination is Termination.STOPPED else self.scores
        return Outcome.of(self.termination, scores, self.departed)

    def hands_with(self, seat: int, hand: Hand) -> tuple[Hand, ...]:
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])

    def ended(self, termination: Termination) -> "Position":
        return self._replace(to_move=None, termination=termination)

    def to_json(self) -> dict[str, Any]:
        """Return the form that is stored in the database. Never rename or remove a key."""
        return {
            "turn": self.turn,
            "round": self.round,
            "to_move": self.to_move,
            "bank": list(self.bank),
            "market": [[card.id if card else None for card in row] for row in self.market],
            "decks": [[card.id for card in deck] for deck in self.decks],
            "nobles": [noble.id for noble in self.nobles],
            "hands": [hand.to_json() for hand in self.hands],
            "round_scores": [list(score) for score in self.round_scores],
            "passed": list(self.passed),
            "departed": list(self.departed),
            "termination": self.termination.value if self.termination else None,
        }

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Position":
        return Position(
            turn=data["turn"],
            round=data["round"],
            to_move=data["to_move"],
            bank=tuple(data["bank"]),
            market=tuple(tuple(CARDS[n] if n else None for n in row) for row in data["market"]),
            decks=tuple(tuple(CARDS[n] for n in deck) for deck in data["decks"]),
            nobles=tuple(NOBLES[name] for name in data["nobles"]),
            hands=tuple(map(Hand.from_json, data["hands"])),
            round_scores=tuple(Score(*score) for score in data["round_scores"]),
            passed=tuple(data["passed"]),
            departed=tuple(data["departed"]),
            termination=Termination(data["termination"]) if data["termination"] else None,
        )
