"""Trains the evaluation for one table size, going on from its checkpoint if there is one."""

import argparse
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from games.engine.training.rounds import Training

SAVE_EVERY = 20  # Rounds.

logger = logging.getLogger(__name__)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m games.engine.training", description=__doc__)
    parser.add_argument("folder", type=Path, help="for the checkpoint and the weights")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), required=True)
    parser.add_argument("--rounds", type=int, required=True, help="stop when this many are done")
    parser.add_argument("--games", type=int, default=512, help="in a round (%(default)s)")
    parser.add_argument("--rate", type=float, default=1e-3, help="of learning (%(default)s)")
    parser.add_argument("--trace", type=float, default=0.8, help="TD's lambda (%(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="(%(default)s)")
    options = parser.parse_args(arguments)
    if options.games < 1 or options.seed < 0:
        parser.error("--games must be 1 or more, and --seed 0 or more")
    options.folder.mkdir(parents=True, exist_ok=True)
    checkpoint = options.folder / f"checkpoint-{options.players}.npz"
    if checkpoint.exists():
        training = Training.load(checkpoint)
    else:
        training = Training.begin(options.players, options.seed)
    if training.seed != options.seed:
        parser.error(f"{checkpoint} was begun with --seed {training.seed}")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        while training.rounds < options.rounds:
            loss = training.play_round(pool, options.games, options.rate, options.trace)
            if training.rounds % SAVE_EVERY == 0 or training.rounds == options.rounds:
                training.save(checkpoint)
                training.publish(options.folder)
                length = training.fresh / options.games
                logger.info(
                    "Round %d: loss %.4f, %.0f states a game", training.rounds, loss, length
                )


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    main()
