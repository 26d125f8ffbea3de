"""A ladder's order, and who may challenge whom. Pure: players are the ids of entries."""

from tournaments.ladder.challenges import Bout, Limits, Obstacle, Situation
from tournaments.ladder.order import (
    Climb,
    Join,
    Move,
    Order,
    Return,
    Step,
    Swap,
    Withdraw,
    replay,
)

__all__ = [
    "Bout",
    "Climb",
    "Join",
    "Limits",
    "Move",
    "Obstacle",
    "Order",
    "Return",
    "Situation",
    "Step",
    "Swap",
    "Withdraw",
    "replay",
]
