"""Live many lives of the simulated club, on all cores."""

import argparse
import ast
import gc
import multiprocessing
import os
import sys
import time
from collections import Counter
from functools import partial
from importlib import import_module

import django

from tests.support.call_stack import call_in_large_chunk


def _timed(live, seed):
    began = time.process_time()
    return call_in_large_chunk(live, seed), time.process_time() - began


def _setting(text):
    name, _, value = text.partition("=")
    try:
        return name, ast.literal_eval(value)
    except ValueError:
        return name, value


def main():
    parser = argparse.ArgumentParser(prog="make simulate ARGS=", description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, help="these lives, and no others")
    parser.add_argument("--seasons", action="store_true", help="whims, in place of mail faults")
    parser.add_argument("--lives", type=int, default=500)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--cores", type=int, default=os.cpu_count())
    parser.add_argument("--tell", action="store_true", help="print all that happens")
    parser.add_argument("--set", type=_setting, action="append", default=[], help="as players=12")
    given = parser.parse_args()
    seeds = given.seeds or range(given.first, given.first + given.lives)

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.simulation.club import sandbox  # noqa: PLC0415 - only once Django is set up

    live = import_module(
        "tests.simulation.club.league.life" if given.seasons else "tests.simulation.club.life"
    ).live
    sandbox.migrated()
    gc.freeze()  # Or each collection walks through all of Django.
    counts, failed, seconds = Counter(), [], 0
    with multiprocessing.get_context("fork").Pool(min(given.cores, len(seeds))) as pool:
        lives = pool.imap(partial(_timed, partial(live, **dict(given.set))), seeds)
        for done, (life, took) in enumerate(lives, 1):
            counts, seconds = counts + life.counts, seconds + took
            failed += [life.seed] * bool(life.broken)
            for text in filter(None, [given.tell and life.story, life.report]):
                print(text, end="\n\n", flush=True)
            if done % 25 == 0:
                print(f"{done} of {len(seeds)} lived, {len(failed)} failed", file=sys.stderr)
    for what, count in sorted(counts.items()):
        print(f"{count:8,}  {what}")
    print(f"\n{len(seeds)} lives, at {seconds / len(seeds):.1f} s of a core each.")
    print(f"Failed: {' '.join(map(str, failed))}" if failed else "All clean.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
