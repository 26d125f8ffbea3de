"""Random games on one core: `python -m tests.bench.rules`.

Every turn lists all legal moves, picks one and plays it through the checked `play`. The ratio
to a fixed loop, timed between the batches, compares runs on different or busy machines.
"""

import random
import statistics
import time

from games.rules import Deal, Position, legal_moves, play

BATCHES = 5
GAMES = 60
STEPS = 300_000


def moves_a_second(players, rng):
    moves, start = 0, time.process_time()
    for _ in range(GAMES):
        position = Position.opening(Deal.shuffled(players, rng), players)
        while position.to_move is not None:
            position = play(position, rng.choice(legal_moves(position)))
            moves += 1
    return moves / (time.process_time() - start)


def reference_steps_a_second():
    """Changing this loop makes earlier ratios meaningless."""
    counts, start = {}, time.process_time()
    for step in range(STEPS):
        key = (step % 7, step % 11)
        counts[key] = counts.get(key, 0) + sum(key)
    return STEPS / (time.process_time() - start)


def main():
    for players in (2, 3, 4):
        rng = random.Random(players)
        runs = [(moves_a_second(players, rng), reference_steps_a_second()) for _ in range(BATCHES)]
        speed = statistics.median(moves for moves, _ in runs)
        ratio = statistics.median(1000 * moves / steps for moves, steps in runs)
        print(f"{players} players: {speed:,.0f} moves a second, {ratio:.2f} per 1,000 loop steps")


if __name__ == "__main__":
    main()
