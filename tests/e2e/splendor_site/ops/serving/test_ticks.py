"""Periodic tasks through a real Redis, from a beat whose clock is wrong or to a worker away."""

import sys

import pytest
from celery import Celery
from redis import Redis

from splendor_site.ops import periodic_tasks
from tests.support.processes import eventually, stop
from tests.support.site import SPLENDOR, Site

BEAT_AN_HOUR_BEHIND = """
import time, time_machine
from celery.__main__ import main

time_machine.travel(time.time() - 3600).start()
main()
"""


@pytest.fixture
def site(tmp_path, redis):
    with Site(tmp_path, REDIS_URL=redis.url) as site:
        site.prepare()
        yield site


@pytest.fixture
def app(redis):
    """A scheduler's side, with a task that is always due and one that is due once a day."""
    with Celery(broker=redis.url, set_as_current=False, fixups=[]) as app:
        app.conf.beat_schedule = {
            "often": {"task": "games.enforce_deadlines", "schedule": 1e-6},
            "seldom": {"task": "site.prune", "schedule": 86_400},
        }
        yield app


def test_sweeps_run_although_beats_clock_is_behind_the_workers(site):
    site.spawn(*SPLENDOR, "worker", "celery")
    site.spawn(sys.executable, "-c", BEAT_AN_HOUR_BEHIND, "-A", "splendor_site", "beat")
    web = site.spawn(*SPLENDOR, "web", f"--bind=127.0.0.1:{site.port}", "--processes=1")
    site.await_health(web)
    eventually(lambda: site.client().get("/health/").json()["last_sweep_seconds"] is not None, 60)


def test_ticks_stop_piling_up_while_no_worker_takes_them(app, redis):
    scheduler = periodic_tasks.Scheduler(app)
    for _ in range(3 * periodic_tasks.LONGEST_QUEUE):
        scheduler.tick()
    assert Redis.from_url(redis.url).llen("celery") == periodic_tasks.LONGEST_QUEUE


def test_a_tick_that_could_not_be_sent_is_sent_as_soon_as_it_can_be(app, redis):
    app.conf.broker_transport_options = {"max_retries": 0}
    app.conf.task_publish_retry = False
    del app.conf.beat_schedule["often"]
    scheduler = periodic_tasks.Scheduler(app)
    redis.stop()
    assert scheduler.tick() <= 1
    redis.start()
    scheduler.tick()
    scheduler.tick()
    assert Redis.from_url(redis.url).llen("celery") == 1


COUNTING_WORKER = """
import django
django.setup()
from splendor_site.celery import app

@app.task(name="note")
def note(word="tick"):
    print(f"Noted {word}")

app.worker_main(["--quiet", "worker", "--pool=solo", "--queues=celery", "--without-mingle"])
"""


def test_a_worker_runs_one_tick_of_a_backlog_and_every_wake_up(site, app):
    app.conf.beat_schedule = {"note": {"task": "note", "schedule": 86_400}}
    for number in range(20):
        periodic_tasks.Scheduler(app).tick()  # Each scheduler starts with a tick.
        app.send_task("note", [number])
    site.env["DJANGO_SETTINGS_MODULE"] = "splendor_site.settings"
    worker = site.spawn(sys.executable, "-c", COUNTING_WORKER)
    eventually(lambda: "Noted 19" in site.output, 60)
    stop(worker)
    noted = [line.split("Noted ")[1] for line in site.output.splitlines() if "Noted " in line]
    assert noted == ["tick", *map(str, range(20))]
