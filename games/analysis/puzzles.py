"""Puzzles, in which exactly one move forces the win, and the bundled stock of them."""

import json
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from games import rules
from games.rules.tabletop import seat_on_turn

STOCK = Path(__file__).with_name("puzzles.jsonl")


class Problem(NamedTuple):
    position: rules.Position
    answer: rules.Move

    def to_json(self) -> dict[str, Any]:
        return {"position": self.position.to_json(), "answer": rules.write_move(self.answer)}

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Problem":
        return Problem(rules.Position.from_json(data["position"]), rules.read_move(data["answer"]))

    @property
    def finishing_cards(self) -> list[rules.Card]:
        """Return the visible cards with which the solver could reach 15 on the next turn.

        This assumes that the answer is played and that the opponent does nothing.
        """
        seat, after = seat_on_turn(self.position), rules.play(self.position, self.answer)
        again, known = after._replace(to_move=seat, termination=None), rules.on_offer(self.position)
        reached = [
            move.action.card
            for move in rules.legal_moves(again)
            if isinstance(move.action, rules.Buy)
            and rules.play(again, move).hands[seat].points >= rules.WINNING_POINTS
        ]
        return [card for card in known if card in reached]


@cache
def _stock() -> list[str]:
    return STOCK.read_text(encoding="utf-8").splitlines()


def from_stock(day: date) -> Problem:
    return Problem.from_json(json.loads(_stock()[day.toordinal() % len(_stock())]))
