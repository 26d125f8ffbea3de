"""Many games are played while the site's parts fail: `make drill ARGS=--help`."""

import argparse
import random
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import datetime

import httpx

from tests.e2e.splendor_site.ops.serving import faults
from tests.support.email_game import turn_shown
from tests.support.playing import eager_move
from tests.support.processes import eventually
from tests.support.site import ok
from tests.support.smtp import Postbox
from tests.support.stack import full_stack, one_process
from tournaments import scoring

PLAYERS = 8
SHORT_TURN = 20
# The outbox is broken by a row that is lost, as if a move had committed without its promise.
# A row that is merely deleted would be promised again.
LOSE_MAIL = (
    "from django.utils.timezone import now; "
    "from splendor_site.mail.outbox.models import Message as M; "
    "M.objects.filter(state='pending').update(state='sent', settled_at=now())"
)


class Drill:
    def __init__(self, stack, postbox, games, seed):
        self.stack, self.postbox, self.chance = stack, postbox, random.Random(seed)
        self.acknowledged, self.faults_are_over = [], False
        stack.start()
        self.staff = stack.site.api("Operator", "--staff")
        self.clients = stack.site.apis(*(f"P{n}" for n in range(PLAYERS)))
        self.league = ok(self.staff.post("/leagues/", json={"name": "Drill"}), 201)["id"]
        self.seasons = [self._season(min(left, 50)) for left in range(games, 0, -50)]
        self.games = [t["game"] for season in self.seasons for t in self.rows(f"{season}/tables/")]
        # Nobody moves in these, so each must time out, and none too soon.
        idle = {
            "players": ["p0@example.org", "p1@example.org"],
            "start": True,
            "turn_seconds": SHORT_TURN,
        }
        self.idle = [ok(self.staff.post("/games/", json=idle), 201) for _ in range(3)]

    def _season(self, games):
        settings = {
            "name": "Drill",
            "format": "round_robin",
            "all_at_once": True,
            "rounds": 1,
            "turn_seconds": 3600,
        }
        made = ok(self.staff.post(f"/leagues/{self.league}/tournaments/", json=settings), 201)
        path = f"/tournaments/{made['id']}"
        entrants = {
            "emails": [f"{name.lower()}@example.org" for name in self.clients],
            "accepted": True,
        }
        entries = [
            row["id"]
            for row in ok(self.staff.post(f"{path}/entries/", json=entrants), 201)["results"]
        ]
        tables = [self.chance.sample(entries, self.chance.choice([2, 2, 3])) for _ in range(games)]
        ok(self.staff.post(f"{path}/start/", json={"tables": tables}))
        return path

    def call(self, client, method, path, **options):
        """As a patient client does: it sends the same request until it gets an answer."""

        def attempt():
            with suppress(httpx.TransportError):
                answer = client.request(method, path, **options)
                return [answer] if not answer.is_server_error else None

        return eventually(attempt, 180)[0]

    def rows(self, path):
        return ok(self.call(self.staff, "GET", path))["results"]

    def run(self, kinds, rounds, seconds):
        with ThreadPoolExecutor(4) as pool:
            players = [pool.submit(self._play, self.games[start::4]) for start in range(4)]
            try:
                for fault in self.chance.sample(kinds * rounds, len(kinds) * rounds):
                    print(f"{len(self.acknowledged)} moves; {fault.__name__}", flush=True)
                    fault(self.stack, self.postbox, self.chance.uniform(0.2, 1) * seconds)
                    time.sleep(seconds / 2)
            finally:
                self.faults_are_over = True
            for player in players:
                player.result()

    def _play(self, numbers):
        """Every fourth game stops with the faults, so that its turn stays open."""
        live = {n: ok(self.call(self.staff, "GET", f"/games/{n}/")) for n in numbers}
        while live := {
            n: g for n, g in live.items() if g["status"] == "active" and not self._rests(n, g)
        }:
            for number, game in live.items():
                client, path = (
                    self.clients[game["seats"][game["to_move"]]["name"]],
                    f"/games/{number}",
                )
                move = eager_move(
                    game, ok(self.call(client, "GET", f"{path}/legal-moves/"))["moves"]
                )
                answer = self.call(
                    client, "POST", f"{path}/moves/", json={"turn": game["turn"], "move": move}
                )
                assert answer.status_code in {200, 201}, answer.text
                self.acknowledged.append((number, game["turn"], move))
                live[number] = answer.json()

    def _rests(self, number, game):
        return number % 4 == 0 and (self.faults_are_over or game["turn"] > 30)

    def lose_a_mail(self):
        eventually(self._has_caught_up, 600)
        self.postbox.verdict = "421 4.3.2 Shutting down"
        game = ok(
            self.staff.post(
                "/games/", json={"players": ["p0@example.org", "p1@example.org"], "start": True}
            ),
            201,
        )
        self.games.append(game["id"])
        self.stack.site.run("shell", "-c", LOSE_MAIL)
        self.postbox.verdict = None

    def findings(self):
        """What is wrong once the site has caught up."""
        found = []
        try:
            eventually(self._has_caught_up, 600)
        except AssertionError:
            found.append("The site never caught up.")
        logs = {n: self.rows(f"/games/{n}/moves/") for n in self.games}
        logged = Counter(
            (n, row["turn"], row["move"])
            for n, log in logs.items()
            for row in log
            if row["via"] != "forced"
        )
        found += [
            f"Not logged exactly once: {move}" for move in self.acknowledged if logged[move] != 1
        ]
        found += [f"Never acknowledged: {move}" for move in logged.keys() - set(self.acknowledged)]
        self.stack.site.run("verify", "--stored")
        mailed = set(map(turn_shown, self.postbox.mail))
        for game in (ok(self.staff.get(f"/games/{number}/")) for number in self.games):
            if game["status"] == "active" and (game["id"], game["turn"]) not in mailed:
                found.append(f"Not mailed: turn {game['turn']} of game {game['id']}")
        for game in self.idle:
            log = self.rows(f"/games/{game['id']}/moves/")
            if len(log) != 1 or datetime.fromisoformat(log[0]["at"]) < datetime.fromisoformat(
                game["deadline"]
            ):
                found.append(f"Game {game['id']} did not time out once and on time: {log}")
        return found + [f"Wrong standings: {s}" for s in self.seasons if not self._stands_right(s)]

    def _has_caught_up(self):
        time.sleep(1)
        health = self.stack.site.client().get("/health/").json()
        idle = [
            ok(self.call(self.staff, "GET", f"/games/{game['id']}/"))["status"]
            for game in self.idle
        ]
        is_sent = health.get("oldest_unsent_mail_seconds", 1) is None
        return is_sent and "active" not in idle and all(map(self._stands_right, self.seasons))

    def _stands_right(self, season):
        """From the games themselves, and not from the results that the site took down."""
        tables = self.rows(f"{season}/tables/")
        results = (
            ok(self.call(self.staff, "GET", f"/games/{t['game']}/"))["result"] for t in tables
        )
        games = [
            list(map(scoring.Finish, table["entries"], result["places"], result["points"]))
            for table, result in zip(tables, results, strict=True)
            if result
        ]
        stored = {
            row["entry"]: (row["rank"], row["points"]) for row in self.rows(f"{season}/standings/")
        }
        byes = [entry for round_ in self.rows(f"{season}/rounds/") for entry in round_["byes"]]
        tallies = scoring.tally(stored, games, byes)
        return stored == {
            row.player: (row.rank, float(tallies[row.player].points))
            for row in scoring.rank(tallies)
        }


def drill(home, *, games=200, seed=1, rounds=3, seconds=15, sqlite=False, break_outbox=False):
    with (
        closing(Postbox().start()) as postbox,
        (one_process if sqlite else full_stack)(home, EMAIL_URL=postbox.url) as stack,
    ):
        running = Drill(stack, postbox, games, seed)
        running.run(faults.OF_ONE_PROCESS if sqlite else faults.OF_THE_STACK, rounds, seconds)
        if break_outbox:
            running.lose_a_mail()
        findings = running.findings()
        print(
            f"{len(running.acknowledged)} moves, {len(postbox.mail)} mails, {len(findings)} faults"
        )
        stack.site.is_quiet = not findings
        return findings


def main():
    parser = argparse.ArgumentParser()
    for name, default in {"games": 200, "seed": 1, "rounds": 3, "seconds": 15}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--sqlite", action="store_true", help="drill `serve` instead of the stack")
    parser.add_argument("--break-outbox", action="store_true", help="show that the drill can fail")
    with tempfile.TemporaryDirectory() as home:
        sys.exit("\n".join(drill(home, **vars(parser.parse_args()))) or None)


if __name__ == "__main__":
    main()
