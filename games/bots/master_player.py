"""The master bot, which runs a tree search with a learned evaluation. See docs/engine.md."""

from games.rules import Move, View

VISITS = 10_000


def master(view: View, seed: int, visits: int = VISITS) -> Move:
    """The same view, seed and budget give the same move.

    The first call loads the engine, and on a new installation compiles it.
    """
    from games.engine.search import choose  # noqa: PLC0415 - a server must not load a compiler

    return choose(view, seed, visits)
