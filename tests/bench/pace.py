"""How long games take in the simulated club: `python -m tests.bench.pace [cap|plans|planner]`."""

import argparse
import gc
import multiprocessing
import os
from statistics import fmean

import django

GMAIL, DAYS_UNDER_A_CAP = 450, 5
SEASON = {"format": "round_robin", "table_size": 2, "rounds": 3, "all_at_once": True}
PLANNED_FOR, LADDER_DAYS = 12, 50


def cap(pool, life):
    for players in (40, 100):
        trial = life.Trial(players, [life.LADDER, SEASON], DAYS_UNDER_A_CAP)
        free, capped = _measured(pool, life, [trial, trial._replace(cap=GMAIL)])
        print(
            f"{players} players: {capped.game_days:.1f} days a game under the cap, against "
            f"{free.game_days:.1f}: {capped.game_days / free.game_days:.2f} times. "
            f"Mails a day: {capped.mails} against {free.mails}. "
            f"Longest silence by day: {capped.longest_silence}"
        )


def plans(pool, life):
    trial = life.Trial(16, [SEASON | {"rounds": 2}], life.ENDLESS)
    plain, planned = _measured(pool, life, [trial, trial._replace(plans=True)])
    print(
        f"With plans: {planned.game_days:.1f} days a game, against {plain.game_days:.1f}: "
        f"{planned.game_days / plain.game_days:.2f} times. "
        f"Mails: {sum(planned.mails)} against {sum(plain.mails)}"
    )


def planner(pool, life):
    offers = list(life.offers(PLANNED_FOR, life.ENDLESS))
    trials = [
        life.Trial(PLANNED_FOR, [settings], LADDER_DAYS if offer.is_endless else life.ENDLESS)
        for offer, settings in offers
    ]
    for (offer, _), found in zip(offers, _measured(pool, life, trials), strict=True):
        days = found.game_days if offer.is_endless else found.last_day
        mails = fmean(found.mails[-20:] if offer.is_endless else found.mails[1:8])
        print(
            f"{offer.format}, tables of {offer.table_size}: "
            f"days {_against(offer.days, days)}, mails a day {_against(offer.mails_a_day, mails)}"
        )


def _against(promised, found):
    return f"{promised} for {found:.0f} ({promised / found - 1:+.0%})"


def _measured(pool, life, trials):
    for figures in pool.imap(life.measure, trials):
        if figures.timeouts or figures.complaints:
            print(f"{figures.timeouts} timeouts; complaints: {figures.complaints}")
        yield figures


def main():
    parts = {part.__name__: part for part in (cap, plans, planner)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--processes", type=int)
    asked = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.simulation.club import sandbox  # noqa: PLC0415 - only once Django is set up
    from tests.simulation.club.pace import life  # noqa: PLC0415

    sandbox.migrated()
    gc.freeze()  # Or each collection walks through all of Django.
    with multiprocessing.get_context("fork").Pool(asked.processes) as pool:
        for part in [parts[asked.part]] if asked.part else parts.values():
            part(pool, life)


if __name__ == "__main__":
    main()
