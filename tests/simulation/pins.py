"""Lives that are pinned to one seed, because a test needs a certain event to happen in them."""

import os

import pytest

HOW_TO_REPIN = """\
A change to the site or the club has probably shifted the dice. To list the seeds that fit now:
    FIND_SEED=20 pytest '{test}'
Pin one of them. If few fit, steer the life with more fields of its `Setup`."""


def clean_life(live, seed, setup, *, shows):
    """Return the life. Fail if it breaks any check, or never counts the event `shows`."""
    return _pinned(live, seed, setup, set(), lambda life: life.counts[shows], f"show {shows!r}")


def caught_life(live, seed, setup, *, by, also=()):
    """Return the life. Fail unless it breaks every check in `by`, and no other but `also`."""
    goal = f"break {' and '.join(by)}"
    return _pinned(live, seed, setup, {*by, *also}, lambda life: {*by} <= {*life.broken}, goal)


def _pinned(live, seed, setup, may_break, fits, goal):
    if count := os.environ.get("FIND_SEED"):
        lives = [live(each, **setup) for each in range(int(count))]
        others = {life.seed: life.broken for life in lives if set(life.broken) - may_break}
        seeds = [life.seed for life in lives if fits(life) and life.seed not in others]
        pytest.fail(f"Seeds that {goal}: {seeds}. Seeds that break more: {others}", pytrace=False)
    life = live(seed, **setup)
    if unexpected := sorted(set(life.broken) - may_break):
        pytest.fail(f"Not meant to break: {unexpected}\n{life.report}", pytrace=False)
    if not fits(life):
        advice = HOW_TO_REPIN.format(test=os.environ["PYTEST_CURRENT_TEST"].rpartition(" ")[0])
        pytest.fail(f"Life {seed} does not {goal}.\n{advice}", pytrace=False)
    return life
