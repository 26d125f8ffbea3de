"""The same code on PostgreSQL, with ordinary Celery workers on Redis."""

import signal
import sys

from tests.support.processes import eventually
from tests.support.site import SPLENDOR, ok

PLAYERS = ["ada@example.org", "ben@example.org"]


def start(staff, **terms):
    game = ok(staff.post("/games/", json={"players": PLAYERS, "start": True, **terms}), 201)
    return f"/games/{game['id']}"


def test_workers_send_the_mail_and_enforce_each_deadline_once(site, postbox):
    web = ["-m", "waitress", f"--listen=127.0.0.1:{site.port}", "splendor_site.wsgi:application"]
    site.await_health(site.spawn(sys.executable, *web))
    site.celery("worker", "--concurrency=2")
    site.celery("beat")
    ada = site.api("Ada", "--staff")

    game = start(ada)
    postbox.wait_for("ada@example.org", "round 1, game")
    ok(ada.post(f"{game}/moves/", json={"turn": 1, "move": "take white blue green"}), 201)
    postbox.wait_for("ben@example.org", "^Your turn")

    slow = start(ada, turn_seconds=1)
    postbox.wait_for("ben@example.org", "You won")
    assert [row["move"] for row in ok(ada.get(f"{slow}/moves/"))["results"]] == ["leave 0"]
    assert "Traceback" not in site.output


def test_a_frozen_redis_fails_no_move_and_loses_no_mail(site, redis, postbox):
    site.serve()
    ada = site.api("Ada", "--staff")
    game = start(ada)
    postbox.wait_for("ada@example.org", "round 1, game")

    redis.process.send_signal(signal.SIGSTOP)
    ok(ada.post(f"{game}/moves/", json={"turn": 1, "move": "take white blue green"}), 201)
    assert ok(site.client().get("/health/"))["broker"] == "down"
    redis.stop()
    redis.start()
    eventually(lambda: postbox.to("ben@example.org", "^Your turn"), 90)


def test_gunicorn_reads_a_chunked_body(site):
    site.await_health(site.spawn(*SPLENDOR, "web", f"--bind=127.0.0.1:{site.port}"))
    ada, headers = site.api("Ada"), {"Content-Type": "application/json"}
    answer = ada.patch("/me/", content=iter([b'{"name"', b': "Chunk"}']), headers=headers)
    assert answer.request.headers["Transfer-Encoding"] == "chunked"
    assert ok(answer)["name"] == "Chunk"
