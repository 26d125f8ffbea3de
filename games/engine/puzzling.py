"""Finding puzzles. `python -m games.engine.puzzling COUNT` writes that many from self-play."""

import argparse
import json
import random
import sys
from collections.abc import Iterable, Iterator
from itertools import count, islice

from games import rules
from games.analysis import Problem
from games.engine import proof
from games.engine.search import choose
from games.rules.tabletop import hand_on_turn

FEWEST_POINTS = 4  # Even with two nobles, two turns hardly bring more than 11.
FEWEST_MOVES = 10


def problem_at(position: rules.Position) -> Problem | None:
    """Return a puzzle if exactly one move forces a win next turn, without reaching 15 now."""
    if len(position.hands) != 2 or position.to_move is None or position.last_round:
        return None
    seen = rules.view(position, position.to_move)
    if seen.hands != position.hands or hand_on_turn(seen).points < FEWEST_POINTS:
        return None
    wins = proof.winning_next_turn(seen)
    if len(wins) != 1 or len(rules.legal_moves(seen)) < FEWEST_MOVES:
        return None
    if rules.play(position, wins[0]).prestige_reached:
        return None
    return Problem(
        position._replace(decks=tuple(tuple(sorted(d)) for d in position.decks)), wins[0]
    )


def first_problem(positions: Iterable[rules.Position]) -> Problem | None:
    return next(filter(None, map(problem_at, positions)), None)


def _self_play(seed: int) -> Iterator[rules.Position]:
    position = rules.Position.opening(rules.Deal.shuffled(2, random.Random(seed)), 2)
    while position.to_move is not None:
        yield position
        position = rules.play(position, choose(rules.view(position, position.to_move), seed, 0))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m games.engine.puzzling", description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=1, help="of the first game (%(default)s)")
    options = parser.parse_args(arguments)
    found = filter(None, (first_problem(_self_play(seed)) for seed in count(options.seed)))
    for problem in islice(found, max(options.count, 0)):
        sys.stdout.write(json.dumps(problem.to_json(), separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
