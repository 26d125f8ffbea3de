"""The strong bot's beam search over the cards that one seat could buy next."""

import math
from collections.abc import Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

from games.rules import TOKEN_LIMIT, WINNING_POINTS, Card, Noble, Tokens

# Values are in prestige. The constants were tuned in play against `easy`.
PATIENCE = 0.88  # The discount factor: a gain is multiplied by this for each turn of delay.
BONUS, TOKEN, GOLD, COURTING, VICTORY, OUTLOOK = 1.3, 0.12, 0.18, 1.5, 12, 4.5
DEPTH, WIDTH = 3, 3


class Trip(NamedTuple):
    """A node of the search: one seat's state after a sequence of purchases."""

    promise: float  # The node's score: `gained` plus an estimate of future gains.
    gained: float
    weight: float  # The discount that applies to a gain made now.
    tokens: Tokens
    bonuses: Tokens
    points: int
    cards: tuple[Card, ...]  # The cards that the seat could still buy.
    nobles: tuple[Noble, ...]


class Shop(NamedTuple):
    supply: Sequence[int]  # For each gem, the tokens in the bank plus the seat's own.
    refills: Mapping[Card, Card]  # For each face-up card, a guess at its replacement.
    risks: Mapping[Card, float]  # The chance that a card is still there when it is wanted.

    def best(self, start: Trip) -> tuple[float, int]:
        """Return the score of the best sequence of purchases, and the number of nodes tried."""
        beam, nodes, best = [start], 0, -math.inf
        for _ in range(DEPTH):
            open_trips = [trip for trip in beam if trip.points < WINNING_POINTS]
            nodes += sum(len(trip.cards) for trip in open_trips)
            longer = (self._save_and_buy(trip, card) for trip in open_trips for card in trip.cards)
            beam = nlargest(WIDTH, filter(None, longer), key=lambda trip: trip.promise)
            best = max(best, beam[0].promise) if beam else best
        return (best if best > -math.inf else start.promise), nodes

    def _save_and_buy(self, trip: Trip, card: Card) -> Trip | None:
        due = [max(cost - bonus, 0) for cost, bonus in zip(card.cost, trip.bonuses, strict=False)]
        if sum(due) > TOKEN_LIMIT:
            return None
        short = [max(owed - held, 0) for owed, held in zip(due, trip.tokens, strict=False)]
        kept = [max(held - owed, 0) for owed, held in zip(due, trip.tokens, strict=False)]
        gold = trip.tokens[-1]
        while gold and (most := max(short)):
            short[short.index(most)] -= 1
            gold -= 1
        scarce = sum(
            lack > 0 and owed > supply
            for lack, owed, supply in zip(short, due, self.supply, strict=False)
        )
        turns = max(*short, sum(short) / 3) + 0.1 * sum(short) + 1.5 * scarce
        spare = min(max(int(3 * max(short)) - sum(short), 0), TOKEN_LIMIT - sum(due) - sum(kept))
        gained = trip.gained + TOKEN * trip.weight * max(spare, 0) / 2
        waited = trip._replace(gained=gained, weight=trip.weight * PATIENCE**turns)
        return bought(waited, card, (*kept, gold), self.refills.get(card), self.risks.get(card, 1))


def bought(trip: Trip, card: Card, tokens: Tokens, refill: Card | None, chance: float = 1) -> Trip:
    bonuses = list(trip.bonuses)
    bonuses[card.bonus] += 1
    points, nobles, courting = trip.points + card.points, trip.nobles, 0.0
    for noble in trip.nobles:
        if noble.demands[card.bonus] >= bonuses[card.bonus]:
            to_go = sum(max(a - b, 0) for a, b in zip(noble.demands, bonuses, strict=False))
            courting += 1 / (1 + to_go) if to_go else 0
            if not to_go and nobles is trip.nobles:
                points, nobles = points + noble.points, tuple(n for n in nobles if n is not noble)
    future = max(1 - trip.points / WINNING_POINTS, 0)
    worth = (
        points - trip.points + BONUS * future * 3 / (2 + bonuses[card.bonus]) + COURTING * courting
    )
    if points >= WINNING_POINTS > trip.points:
        worth += VICTORY
    cards = (*(each for each in trip.cards if each is not card), *([refill] if refill else []))
    gained = trip.gained + worth * trip.weight * chance
    return after_a_turn(Trip(0, gained, trip.weight, tokens, tuple(bonuses), points, cards, nobles))


def after_a_turn(trip: Trip) -> Trip:
    weight = trip.weight * PATIENCE
    in_hand = TOKEN * sum(trip.tokens[:-1]) + GOLD * trip.tokens[-1]
    return trip._replace(promise=trip.gained + weight * (OUTLOOK + in_hand), weight=weight)
