"""How the bots fare: `python -m tests.bench.bots [GAMES]`. Each deal is played from every seat."""

import math
import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from games import bots, rules

PLAYERS = {
    "random": lambda view, rng: rng.choice(rules.legal_moves(view)),
    "easy": lambda view, rng: bots.easy(view),
    "strong": lambda view, rng: bots.strong(view, rng.getrandbits(32)),
}


def one_game(hero, others, seats, number):
    """The hero's share of the win, their seconds a move, and whether it ended by prestige."""
    rng, (deal, own) = random.Random(number), divmod(number, seats)
    position = rules.Position.opening(rules.Deal.shuffled(seats, random.Random(deal)), seats)
    thinking = []
    while (seat := position.to_move) is not None:
        start = time.process_time()
        move = PLAYERS[hero if seat == own else others](rules.view(position, seat), rng)
        thinking += [time.process_time() - start] * (seat == own)
        position = rules.play(position, move)
    winners = position.outcome.winners
    return (own in winners) / len(winners), sum(thinking) / len(thinking), position.prestige_reached


def wilson(share, games, z=1.96):
    centre, spread = (
        share + z * z / (2 * games),
        z * math.sqrt((share * (1 - share) + z * z / (4 * games)) / games),
    )
    return [(centre + side * spread) / (1 + z * z / games) for side in (-1, 1)]


def main(games=400):
    for hero, others, seats, count in [
        ("easy", "random", 2, games),
        ("strong", "easy", 2, games),
        ("strong", "easy", 4, games // 4),
    ]:
        with ProcessPoolExecutor() as pool:
            results = list(pool.map(partial(one_game, hero, others, seats), range(count)))
        share, seconds, ended = (sum(column) / count for column in zip(*results, strict=True))
        low, high = wilson(share, count)
        print(
            f"{hero} against {seats - 1} {others}, n={count}: {share:.1%} [{low:.1%}, {high:.1%}]"
        )
        print(f"  {seconds:.3f} s a move; {ended:.0%} of games ended by prestige", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
