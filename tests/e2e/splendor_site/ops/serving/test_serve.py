"""`serve` is whole or it stops, and it stops when it is told to."""

import socket
import sys

import pytest

from tests.support.processes import free_port, stop
from tests.support.site import Site, ok

WITH_A_DOOMED_THREAD = """
import os, sys, threading, time
from splendor_site.cli import main

doomed, start = sys.argv.pop(1), threading.Thread.start

def fail():
    while not os.path.exists("now"):
        time.sleep(0.05)
    raise RuntimeError("Out of luck")

def start_or_doom(thread):
    if thread.name == doomed:
        thread.run = fail
    start(thread)

threading.Thread.start = start_or_doom
main()
"""


@pytest.mark.parametrize("thread", ["worker", "scheduler", "waitress-3"])
def test_it_exits_with_an_error_when_one_of_its_threads_dies(tmp_path, thread):
    with Site(tmp_path) as site:
        site.prepare()
        command = [sys.executable, "-c", WITH_A_DOOMED_THREAD, thread]
        server = site.await_health(site.spawn(*command, "serve", f"--port={site.port}"))
        (tmp_path / "now").touch()
        assert server.wait(30) == 1
        assert f"The thread {thread} has died" in site.output


def test_sigterm_ends_it_while_a_mail_server_keeps_a_task_waiting(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(60)
        with Site(tmp_path, EMAIL_URL=f"smtp://127.0.0.1:{silent.getsockname()[1]}") as site:
            server = site.serve()
            game = {"players": ["ada@example.org", "ben@example.org"], "start": True}
            ok(site.api("Ada", "--staff").post("/games/", json=game), 201)
            with silent.accept()[0]:
                assert stop(server) == 0


def test_sigterm_ends_it_while_redis_is_away(tmp_path):
    with Site(tmp_path, REDIS_URL=f"redis://127.0.0.1:{free_port()}") as site:
        assert stop(site.serve()) == 0
