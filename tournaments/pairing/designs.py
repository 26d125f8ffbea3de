"""Known schedules in which no pair meets twice, which a search would not find in time.

Players are numbered from 0.
"""

import json
import math
import random
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import combinations

from tournaments.pairing.rounds import Round, table_sizes

Design = list[list[list[int]]]
DRAWS = 400
# Multiplying by x in the fields of 8, 9 and 16 elements, with digits in base 2 or 3.
FIELDS = {8: (2, (1, 1, 0)), 9: (3, (2, 0)), 16: (2, (1, 1, 0, 0))}


def circle(players: int, rounds: int) -> list[Round]:
    """Return rounds for tables of two by the circle method.

    One player is fixed, and the rest rotate.
    """
    turning = players - 1 + players % 2

    def round_(shift: int) -> Round:
        pivot = [shift, turning][: 2 - players % 2]
        steps = range(1, turning // 2 + 1)
        return Round.of([pivot, *([(shift + k) % turning, (shift - k) % turning] for k in steps)])

    return [round_(number % turning) for number in range(rounds)]


def known(players: int, size: int, rounds: int, rng: random.Random) -> list[Round] | None:
    """Return rounds from a known design, or None if there is none.

    At tables of four, a design for up to three more players is used with those players removed.
    """
    whole = players + -players % 4 if size == 4 else players
    cuts = (_cut(design, players, rounds, rng) for design in _designs(whole, size, rounds))
    return next((cut for cut in cuts if cut and _fits(cut, players, size)), None)


def _designs(whole: int, size: int, rounds: int) -> Iterator[Design]:
    if len(design := _stored().get(f"{whole}p_t{size}", [])) >= rounds:
        yield design
    width, rest = divmod(whole, size)
    if not rest and width >= rounds and (width in FIELDS or math.gcd(width, 6) == 1):
        yield _grid(width, size, min(width, rounds + 2))


@cache
def _stored() -> dict[str, Design]:
    return dict(json.loads(files(__package__).joinpath("designs.json").read_text()))


def _grid(width: int, size: int, rounds: int) -> Design:
    """Build a design from a grid of players with `size` rows.

    Each table is a line across the rows, and each round uses the lines of one slope.
    """

    def column(start: int, slope: int, row: int) -> int:
        if width not in FIELDS:
            return (start + slope * row) % width
        base, overflow = FIELDS[width]
        at, step = ([n // base**i % base for i in range(len(overflow))] for n in (start, slope))
        while row:
            row, digit = divmod(row, base)
            at = [(a + digit * s) % base for a, s in zip(at, step, strict=True)]
            step = [s + step[-1] * o for s, o in zip([0, *step[:-1]], overflow, strict=True)]
        return int(sum(digit * base**i for i, digit in enumerate(at)))

    return [
        [[row * width + column(start, slope, row) for row in range(size)] for start in range(width)]
        for slope in range(rounds)
    ]


def _cut(design: Design, players: int, rounds: int, rng: random.Random) -> list[Round] | None:
    """Remove the spare players, and the rounds in which two of them would share a table."""
    everyone = sorted(player for table in design[0] for player in table)
    for _ in range(DRAWS):
        spare = set(rng.sample(everyone, len(everyone) - players))
        pairs = [set(pair) for pair in combinations(spare, 2)]
        usable = [r for r in design if not any(pair <= set(t) for pair in pairs for t in r)]
        if len(usable) >= rounds:
            number = {p: i for i, p in enumerate(p for p in everyone if p not in spare)}
            kept = ([[number[p] for p in t if p in number] for t in r] for r in usable[:rounds])
            return [Round.of(sorted(tables, key=len, reverse=True)) for tables in kept]
    return None


def _fits(rounds: list[Round], players: int, size: int) -> bool:
    return all(list(map(len, each.tables)) == table_sizes(players, size) for each in rounds)
