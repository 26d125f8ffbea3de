"""A life has a database of its own, in memory, so one run serves for SQLite and PostgreSQL."""

from collections import Counter

import pytest

from games.reckoning import Wait
from games.services.evidence import Evidence
from tests.simulation.club.actions import choosing, turns
from tests.simulation.club.faults import FAULTS
from tests.simulation.club.life import live

SEEDS = range(1, len(FAULTS) + 1)
SMALL = {"players": 3, "rounds_a_game": 2, "faults": 4}
EXPECTED = [
    *(f"fault: {name}" for name in FAULTS),
    *(f"clock waits: {why}" for why in Wait),
    *(f"turn ends by {way}" for way in ("mail", "page", "timeout")),
    *(f"takes mail: {choice}" for choice in ("every", "digest", "reminders", "none")),
    "mail is held",
    "mail lands in spam",
    "a bounce comes back",
    "an incoming mail raises",
    "an address is paused",
    "mail arrives: unreachable",
    "waits for the last moment",
    "types a bad move",
    "goes on holiday",
    "grants time",
    "talks",
    "plans",
    "leaves the board open",
    "turns on push",
    "the league pauses",
    "dates reached: a round",
]


def first_caught_by(check, **setup):
    """Which seed it takes changes with the site, so this tries several."""
    lives = (live(seed, **SMALL, **setup) for seed in range(1, 31))
    return next((life for life in lives if check in life.broken), None)


def test_lives_with_every_fault_are_fair_and_come_to_an_end():
    counts = Counter()
    for seed in SEEDS:
        if (life := live(seed, **SMALL)).report:
            pytest.fail(life.report, pytrace=False)
        counts += life.counts
    assert [what for what in EXPECTED if not counts[what]] == []


def test_a_life_in_which_people_go_from_game_to_game_is_clean(monkeypatch):
    """It takes two games that wait at once, which is too rare to be left to chance."""
    monkeypatch.setitem(choosing.ON_TURN, turns.go_through_all_games, 60)
    lives = (live(seed, **SMALL) for seed in range(2, 31))
    life = next((life for life in lives if life.counts["moves and is led on"]), None)
    assert life is not None
    assert not life.report


def test_one_seed_gives_one_life():
    first, other, again = (live(seed, **SMALL).story for seed in (1, 2, 1))
    assert first == again != other


def test_a_clock_that_runs_on_while_mail_is_undelivered_is_caught(monkeypatch):
    monkeypatch.setattr(Evidence, "_notices", lambda self: [])
    life = first_caught_by("nobody_is_timed_out_untold", sends_by="smtp", sure_fault="smtp_down")
    assert f"make simulate ARGS='{life.seed} --tell --set players=3 " in life.report
    assert "turn ends by timeout" in life.report


def test_a_timeout_before_the_mailbox_is_read_is_caught(monkeypatch):
    monkeypatch.setattr(Evidence, "_hearing", lambda self: (None, False))
    setup = {"receives_by": "imap", "poll_seconds": 300, "sure_fault": "imap_down"}
    life = first_caught_by("nobody_is_timed_out_who_answered_in_time", **setup)
    assert "though they had replied" in life.report
