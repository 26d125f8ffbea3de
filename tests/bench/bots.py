"""How the bots fare. Each deal is played from every seat."""

import argparse
import math
import random
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

from games import bots, rules
from games.bots.master_player import VISITS

PLAYERS = {
    "random": lambda view, rng, visits: rng.choice(rules.legal_moves(view)),
    "easy": lambda view, rng, visits: bots.easy(view),
    "strong": lambda view, rng, visits: bots.strong(view, rng.getrandbits(32)),
    "master": lambda view, rng, visits: bots.master(view, rng.getrandbits(32), visits),
}
MATCHES = [
    ("easy", "random", 2, 400),
    ("strong", "easy", 2, 400),
    ("strong", "easy", 4, 100),
    ("master", "strong", 2, 200),
    ("master", "strong", 4, 60),
]


def turns(kinds, deal, seed, visits):
    """Each position, with the move made in it and that move's seconds of CPU."""
    rng, seats = random.Random(seed), len(kinds)
    position = rules.Position.opening(rules.Deal.shuffled(seats, random.Random(deal)), seats)
    while (seat := position.to_move) is not None:
        start = time.process_time()
        move = PLAYERS[kinds[seat]](rules.view(position, seat), rng, visits)
        yield position, move, time.process_time() - start
        position = rules.play(position, move)


def one_game(hero, others, seats, visits, number):
    """The hero's share of the win, whether it ended by prestige, and the hero's times."""
    deal, own = divmod(number, seats)
    kinds = [hero if seat == own else others for seat in range(seats)]
    played = list(turns(kinds, deal, number, visits))
    end = rules.play(*played[-1][:2])
    thinking = [seconds for position, _move, seconds in played if position.to_move == own]
    return (own in end.outcome.winners) / len(end.outcome.winners), end.prestige_reached, thinking


def wilson(share, games, z=1.96):
    centre, spread = (
        share + z * z / (2 * games),
        z * math.sqrt((share * (1 - share) + z * z / (4 * games)) / games),
    )
    return [(centre + side * spread) / (1 + z * z / games) for side in (-1, 1)]


def load_engine():
    """Outside the timing of any move."""
    next(turns(["master"] * 2, 0, 0, visits=1))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("heroes", nargs="*", help="only the matches of these bots")
    parser.add_argument("--visits", type=int, default=VISITS, help="the master's budget")
    parser.add_argument("--part", type=float, default=1, help="of each match's games")
    options = parser.parse_args()
    for hero, others, seats, games in MATCHES:
        if options.heroes and hero not in options.heroes:
            continue
        count = math.ceil(games * options.part / seats) * seats
        with ProcessPoolExecutor(initializer=load_engine) as pool:
            results = pool.map(partial(one_game, hero, others, seats, options.visits), range(count))
            shares, ended, times = zip(*results, strict=True)
        low, high = wilson(share := fmean(shares), count)
        seconds = [each for game in times for each in game]
        print(
            f"{hero} against {seats - 1} {others}, n={count}: {share:.1%} [{low:.1%}, {high:.1%}]"
        )
        print(f"  {fmean(seconds):.3f} s a move, {max(seconds):.2f} s at most", end="; ")
        print(f"{fmean(ended):.0%} of games ended by prestige", flush=True)


if __name__ == "__main__":
    main()
