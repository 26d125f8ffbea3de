"""Requests and sweeps that arrive together, each on a connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import connection

from tests.support.leagues import refusal
from tournaments.models import Result
from tournaments.services import sweep
from tournaments.services.core import recording

pytestmark = pytest.mark.django_db(transaction=True)


def together(calls):
    barrier = Barrier(len(calls))

    def run(call):
        try:
            barrier.wait(30)
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


@pytest.mark.parametrize(
    ("pairs", "allowed", "code"),
    [
        ([("Ben", "Ada")] * 4, 1, "already_playing"),
        ([(name, "Ada") for name in ("Ben", "Cleo", "Dev", "Eli")], 3, "defender_busy"),
        ([("Eli", name) for name in ("Ada", "Ben", "Cleo", "Dev")], 3, "too_many_challenges"),
    ],
)
def test_racing_challenges_keep_to_the_limits(ladder, pairs, allowed, code):
    for challenger, _ in pairs:
        ladder.client(challenger)
    answers = together([partial(ladder.try_challenge, *pair) for pair in pairs])
    expected = [(201, None)] * allowed + [(409, code)] * (len(pairs) - allowed)
    assert sorted(map(refusal, answers)) == expected
    assert len(ladder.rows("tables")) == allowed


@pytest.mark.full
def test_racing_sweeps_record_a_game_once(ladder, caplog, monkeypatch):
    """Each has seen the game unrecorded before any records it, unless a lock keeps them apart."""
    ladder.beat("Ben", "Ada")
    all_here, own_sheet = Barrier(2), recording._own_sheet

    def lingering(game):
        with suppress(BrokenBarrierError):
            all_here.wait(1)
        return own_sheet(game)

    monkeypatch.setattr(recording, "_own_sheet", lingering)
    together([partial(sweep.catch_up, ladder.league)] * 2)
    assert Result.objects.count() == 1
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []
    assert ladder.figures("rating")["Ben"] == 1516
