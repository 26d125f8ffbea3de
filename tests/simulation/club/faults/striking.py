"""When faults begin and end. They take no heed of each other."""

from collections.abc import Callable
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from tests.simulation.club.ledger import Stretch
from tests.simulation.club.times import DAY, HOUR, some_time

FAULTS = {}


class Fault(NamedTuple):
    during: Callable
    lasts: tuple
    weight: float
    needs: dict

    def fits(self, setup):
        return self.needs.items() <= setup._asdict().items()


def fault(lasts=(HOUR, 5 * DAY), weight=1, **needs):
    """For a generator that breaks something, yields, and mends it. `needs` is of the `Setup`."""

    def register(generator):
        FAULTS[generator.__name__] = Fault(contextmanager(generator), lasts, weight, needs)
        return generator

    return register


def plan(club, lasting):
    """`lasting` undoes the faults that a crash leaves behind."""
    setup, dice = club.setup, club.dice
    weights = {name: each.weight for name, each in FAULTS.items() if each.fits(setup)}
    others = dice.choices(list(weights), list(weights.values()), k=setup.faults - 1)
    for number, name in enumerate([setup.sure_fault, *others]):
        start = club.now + setup.eventful * dice.random() ** 1.5  # Most play is early.
        end = start + some_time(dice, *FAULTS[name].lasts)
        if number == 0 and setup.sure_fault_days:
            start, end = (club.now + days * DAY for days in setup.sure_fault_days)
        club.ledger.faults.append((name, Stretch(start, end)))
        club.calm_at = max(club.calm_at, end)
        club.agenda.at(start, _begin, club, name, stack := lasting.enter_context(ExitStack()))
        club.agenda.at(end, _end, club, name, stack)


def _begin(club, name, stack):
    victim = stack.enter_context(FAULTS[name].during(club))
    club.note(f"fault: {name}", victim or "")
    club.site.workers.hurry()


def _end(club, name, stack):
    club.note("fault over", name)
    stack.close()
    club.site.workers.hurry()
