"""Training in rounds. In each, new games are played while the network learns from recent ones."""

from concurrent.futures import Executor
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np

from games.engine import encoding as at
from games.engine.jit import ByteRows, FloatRows
from games.engine.network import blank_rows, network_of
from games.engine.training import learning, selfplay

SHARES = 8  # A round's games are dealt into this many jobs, however many cores there are.
WINDOW = 300_000  # The newest states, from which batches are drawn.
BATCH = 512
REUSE = 2  # Times that a state is learned from, on average.
AVERAGING = 0.05  # The newest round's weight in the moving average that is published.


@dataclass
class Training:
    """The whole state of a training run, so that resuming gives the same result as not stopping."""

    seats: int
    seed: int
    rounds: int
    fresh: int  # States that the last round added.
    weights: FloatRows
    averaged: FloatRows
    drift: FloatRows
    spread: FloatRows
    states: ByteRows
    targets: FloatRows

    @classmethod
    def begin(cls, seats: int, seed: int) -> Self:
        weights = learning.untrained(seats, seed)
        return cls(
            seats,
            seed,
            rounds=0,
            fresh=0,
            weights=weights,
            averaged=weights.copy(),
            drift=np.zeros_like(weights),
            spread=np.ones_like(weights),
            states=np.zeros((0, at.SIZE), np.int8),
            targets=np.zeros((0, at.MOST_SEATS), np.float32),
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            return cls(**{name: a if a.ndim else a.item() for name, a in saved.items()})

    def save(self, path: Path) -> None:
        draft = path.with_suffix(".draft.npz")
        np.savez(draft, **{field.name: getattr(self, field.name) for field in fields(self)})
        draft.replace(path)

    def publish(self, folder: Path) -> None:
        np.save(folder / f"{self.seats}.npy", self.averaged.astype(np.float16))

    def play_round(self, pool: Executor, games: int, rate: float, trace: float) -> float:
        """Play new games while learning from earlier ones, and return the mean loss."""
        weights, name = self.weights, f"{self.seed} {self.rounds}"
        lesson = pool.submit(self._learn, rate)
        jobs = [
            pool.submit(selfplay.games, weights, self.seats, count, trace, f"{name} {share}")
            for share in range(SHARES)
            if (count := len(range(share, games, SHARES)))
        ]
        states, targets = zip(*(job.result() for job in jobs), strict=True)
        self.weights, loss = lesson.result()
        self.rounds, self.fresh = self.rounds + 1, sum(map(len, states))
        self.averaged += max(AVERAGING, 1 / self.rounds) * (self.weights - self.averaged)
        self.states = np.concatenate([self.states, *states])[-WINDOW:]
        self.targets = np.concatenate([self.targets, *targets])[-WINDOW:]
        return loss

    def _learn(self, rate: float) -> tuple[FloatRows, float]:
        net, rng = network_of(self.weights), np.random.default_rng([self.seed, self.rounds])
        errors, slopes = blank_rows(len(net.sums)), blank_rows(len(net.table))
        flat = [array.reshape(-1) for array in (net.table, slopes, self.drift, self.spread)]
        steps, loss = round(REUSE * self.fresh / BATCH), 0.0
        for _ in range(steps):
            batch = rng.integers(len(self.states), size=BATCH)
            loss += learning.add_slopes(net, self.states, self.targets, batch, errors, slopes)
            learning.descend(flat[0], flat[1], flat[2], flat[3], rate)
        return net.table, loss / max(steps * BATCH, 1)
