"""One life, from its seed to its verdict."""

import traceback
from collections import Counter

from games.models import Game, LogEntry
from tests.simulation.club.checks import Complaint
from tests.simulation.club.league import checks, duties, founding, whims
from tests.simulation.club.league.checks import Broken
from tests.simulation.club.league.league import League
from tests.simulation.club.life import verdict
from tests.simulation.club.sandbox import sandbox
from tests.simulation.club.setups import installed, short_pairing_search

MOST_DUTIES, FAVOURITE_STRIKES = 60, 3
# The odds that a whim is followed by what its season waits for. So whims meet every stage.
HASTE = {"entering": 0.6, "playing": 0.5, "played_out": 0.4, "closed": 0.6, "signed_off": 0}


def live(seed, **fixed):
    """`fixed` overrides parts of the `Setup` that the seed draws. It stops at the first breach."""
    with (
        sandbox(seed) as (traveller, errors),
        installed(club := League(seed, traveller, errors, **fixed)),
        short_pairing_search(),
    ):
        try:
            founding.found(club)
            mood = whims.Mood(club)
            _with_whims(club, mood)
            _to_the_end(club, mood)
        except Broken as broken:
            name, said = broken.args
        except Exception:  # noqa: BLE001 - it is reported with its seed
            name, said = "no_crash", traceback.format_exc()
        else:
            return verdict(club, [])
        return verdict(club, [(name, Complaint(said, club.now, club.founded_at))])


def _with_whims(club, mood):
    for left in range(club.setup.whims, 0, -1):
        if not club.seasons:
            return
        season = club.dice.choice([*club.seasons, *[club.seasons[-1]] * 2])
        if season.stage == "signed_off" and club.chance(0.5):
            continue
        mood.strike(season)
        if club.chance(0.3):
            continue  # The next request comes before the sweep.
        _rest(club)
        if season in club.seasons and club.chance(HASTE[season.stage]):
            duties.do_the_next(club, season, eagerly=season.is_ladder and left < 4)
            if club.chance(0.7):
                _rest(club)
    mood.send_what_is_left()


def _to_the_end(club, mood):
    strikes_left = FAVOURITE_STRIKES
    for _ in range(MOST_DUTIES):
        _rest(club)
        if not (season := next((s for s in club.seasons if s.stage != "signed_off"), None)):
            break
        if strikes_left and season.stage == club.setup.favourite_in:
            strikes_left -= 1
            mood.strike_favourite(season)
            season.judged_in = None  # So that the next check is a thorough one.
        else:
            duties.do_the_next(club, season, eagerly=True)
    else:
        raise Broken("every_season_ends", f"{season.name}: {season.shown['waits_for']}")
    for season in club.seasons:
        checks.judge(club, season, thoroughly=True)
        shown = season.shown
        where = "in person" if shown["in_person"] else "online"
        club.note(f"season ends: {shown['format']} of {shown['table_size']}")
        club.note(f"season ends: {where}")
    endings = Counter(game.position().outcome.termination for game in Game.objects.all())
    club.ledger.counts.update({f"game ends: {how}": count for how, count in endings.items()})
    club.ledger.counts["timeouts"] += LogEntry.objects.filter(via="timeout").count()


def _rest(club):
    club.rest()
    for season in club.seasons:
        checks.judge(club, season, thoroughly=False)
