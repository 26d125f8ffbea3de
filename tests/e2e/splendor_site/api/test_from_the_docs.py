import random
import re
import socket
import socketserver
import subprocess
import sys
import threading

from tests.support.processes import ROOT
from tests.support.site import Site, ok

BOT = ROOT / "docs" / "examples" / "bot.py"


class Flaky(socketserver.BaseRequestHandler):
    """Passes a request on, but cuts some before the site gets them and some before its answer."""

    def handle(self):
        fate = self.server.chance.choice(["lost", "unanswered", *["whole"] * 5])
        self.server.fates.append(fate)
        if fate == "lost":
            return
        with (
            self.request.makefile("rb") as incoming,
            socket.create_connection(self.server.site) as site,
        ):
            head = b"".join(iter(incoming.readline, b"\r\n")).replace(b"keep-alive", b"close")
            length = re.search(rb"Content-Length: (\d+)", head)
            site.sendall(head + b"\r\n" + incoming.read(int(length[1]) if length else 0))
            answer = b"".join(iter(lambda: site.recv(65536), b""))
        if fate == "whole":
            self.request.sendall(answer)


def test_the_walk_through_runs_as_written(tmp_path):
    page = (ROOT / "docs" / "write-a-bot.md").read_text()
    script = re.search(r"```sh\n(.*?)```", page, re.DOTALL)[1]
    with Site(tmp_path) as site:
        site.serve()
        env = site.env | {"SITE": site.url, "TOKEN": site.run("token", "you@example.org")}
        said = subprocess.run(
            ["sh", "-ec", script], env=env, capture_output=True, text=True, check=True
        )
    assert "took 1 white, 1 blue and 1 red" in said.stdout
    assert "game.turn" in said.stdout


def test_the_example_bot_finishes_a_game_while_its_connection_is_cut(tmp_path):
    assert len(BOT.read_text().splitlines()) < 80
    with (
        Site(tmp_path, API_RATE="9999/min") as site,
        socketserver.ThreadingTCPServer(("127.0.0.1", 0), Flaky) as proxy,
    ):
        site.serve()
        proxy.site, proxy.chance, proxy.fates = ("127.0.0.1", site.port), random.Random(1), []
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        api = site.api("Ada")
        command = [
            sys.executable,
            BOT,
            f"http://127.0.0.1:{proxy.server_address[1]}",
            api.headers["Authorization"][7:],
            "--practice",
        ]
        try:
            subprocess.run(command, check=True, timeout=300, capture_output=True)
        finally:
            proxy.shutdown()
        assert [game["status"] for game in ok(api.get("/games/"))["results"]] == ["finished"]
        assert proxy.fates.count("unanswered") > 5
