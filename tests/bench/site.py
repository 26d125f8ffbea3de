"""The running site, on PostgreSQL and Redis: `python -m tests.bench.site [PART...]`. Linux only."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from tests.bench.load import Players, Sink, p95
from tests.support.processes import eventually, stop
from tests.support.servers import Postgres
from tests.support.site import Site, ok
from tests.support.stack import WORKERS, full_stack


@contextmanager
def running(*roles):
    with tempfile.TemporaryDirectory() as home, closing(Sink().start()) as sink:
        settings = {
            "EMAIL_URL": sink.url,
            "REPLY_ADDRESS": "play@example.org",
            "DJANGO_SETTINGS_MODULE": "tests.bench.bare",
        }
        with full_stack(home, **settings) as stack:
            stack.site.is_quiet = True
            stack.roles["more mail"] = WORKERS["mail"]  # One for each core.
            stack.start("web", *roles, *["more mail"] * ("mail" in roles))
            players = Players(stack.site)
            players.play(games := players.start(16), turns=5)  # Warms every process up.
            eventually(lambda: "mail" not in roles or (games[-1], 6) in sink.arrivals, 90)
            yield stack, players, sink


def throughput():
    for label, roles in (("stopped", ["worker", "webhooks", "beat"]), ("running", WORKERS)):
        with running(*roles) as (_, players, _):
            runs = [(players.rate("bare"), players.rate()) for _ in range(3)]
        bare, real = map(statistics.median, zip(*runs, strict=True))
        print(
            f"Mail workers {label}: {real:.0f} moves a second, bare {bare:.0f}: {real / bare:.2f}×"
        )


def mail():
    with running(*WORKERS) as (_, players, sink):
        sent = players.play(players.start(20), turns=20, apart=1)
        eventually(lambda: all((game, 21) in sink.arrivals for game, _ in sent), 90)
        # A turn that is played before its email has left gets none.
        mailed = {key: sink.arrivals.get((key[0], key[1] + 1)) for key in sent}
        waits = [at - sent[key][0] for key, at in mailed.items() if at]
        print(f"From move to SMTP at 20 moves a second: p95 {p95(waits):.2f} s")
        print(f"{len(waits)} of {len(sent)} turns were emailed before the next move")


def publishing():
    with running(*WORKERS) as (_, players, sink), ThreadPoolExecutor() as pool:
        staff, body = players.staff, {"name": "Big", "format": "swiss", "table_size": 4}
        ok(staff.post("/leagues/", json={"name": "Big"}), 201)
        ok(staff.post("/leagues/1/tournaments/", json=body), 201)
        emails = [f"p{number}@example.org" for number in range(4000)]
        ok(staff.post("/tournaments/1/entries/", json={"emails": emails, "accepted": True}), 201)
        games = players.start(8)

        def is_mailed():
            return sum(game > games[-1] for game, _ in list(sink.arrivals)) == 1000

        moving, start = (
            pool.submit(players.play, games, apart=1.6, until=is_mailed),
            time.perf_counter(),
        )
        ok(staff.post("/tournaments/1/start/"))
        returned = time.perf_counter() - start
        eventually(is_mailed, 300)
        mailed = time.perf_counter() - start
        slow = 1000 * p95([took for _, took in moving.result().values()])
        print(
            f"1,000 tables: {returned:.1f} s, mail gone in {mailed:.0f} s, moves p95 {slow:.0f} ms"
        )


def scale():
    print("With 1,000 live games, and then 100,000:", flush=True)
    with Postgres() as postgres:
        env = os.environ | {"DATABASE_URL": postgres.url}
        subprocess.run([sys.executable, "-m", "tests.bench.scale"], env=env, check=True)


def megabytes(process):
    pages = Path(f"/proc/{process.pid}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGE_SIZE") / 2**20


def idle(seconds=30):
    with tempfile.TemporaryDirectory() as home, Site(home) as site:
        site.is_quiet = True
        server = site.serve()
        site.client().get("/")
        print(f"serve: {megabytes(server):.0f} MB on the start that makes its database")
        stop(server)
        start = time.perf_counter()
        facts = Path(f"/proc/{(server := site.serve()).pid}/stat")
        ready = time.perf_counter() - start
        site.client().get("/")
        time.sleep(5)
        before = sum(map(int, facts.read_text().split()[13:15]))
        time.sleep(seconds)
        after = facts.read_text().split()
        share = (sum(map(int, after[13:15])) - before) / os.sysconf("SC_CLK_TCK") / seconds
        size = megabytes(server)
        print(f"serve: ready in {ready:.1f} s; idle, {size:.0f} MB and {share:.1%} of a core")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["throughput", "mail", "publishing", "scale", "idle"]:
        globals()[part]()
