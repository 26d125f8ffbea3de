"""What depends on the number of live games. It runs in one process, on DATABASE_URL."""

import statistics
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta

from tests.bench.scratch import set_up, timed

set_up()

from django.db import connection
from django.db.models import F
from django.test import Client, override_settings
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.clocks import timeouts
from games.clocks.deadline import LAST_CALL
from games.lobby import services as lobby
from games.models import Event, Game, Heartbeat
from games.play import bot_turns
from splendor_site.accounts.services import api_tokens, people
from splendor_site.channels.webhooks.tasks import deliver
from splendor_site.mail.outbox.delivery import deliver_due
from splendor_site.mail.outbox.models import Message
from tests.support.games import person, start_game
from tournaments.services import sweep
from tournaments.services.people import leagues
from tournaments.services.seasons import settings

SAMPLES = 60
WORKERS = 2


def fill(terms, live):
    crowd = list(people.accounts_for({f"p{n}@example.org": "" for n in range(5000)}).values())
    for start in range(terms.games.count(), live, 1000):
        lobby.start_many(
            [[crowd[n % 5000], crowd[(n + 1) % 5000]] for n in range(start, start + 1000)], terms
        )
    Message.objects.filter(state="pending").update(
        state="sent", settled_at=F("created_at"), news_at=None
    )
    Event.objects.filter(position=None).update(position=F("pk") + 10**9)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "ANALYZE")


def idle_sweeps():
    for each in (timeouts.keep_time, deliver_due, bot_turns.play_waiting, deliver, sweep.run):
        each()


@override_settings(ALLOWED_HOSTS=["testserver"])
def costs(name):
    """The median of each, in milliseconds."""
    reader, mover, other = (person(f"{name}{number}") for number in range(3))
    browser, api = (
        Client(),
        Client(headers={"Authorization": f"Bearer {api_tokens.issue(mover, 'x')}"}),
    )
    browser.force_login(reader)
    boards = [start_game(reader, other).get_absolute_url() for _ in range(5)]
    games = [start_game(mover, other).pk for _ in range(SAMPLES + 2)]

    def move():
        body = {"turn": 1, "move": "take red red"}
        assert (
            api.post(f"/api/v1/games/{games.pop()}/moves/", body, "application/json").status_code
            == 201
        )

    move()
    with CaptureQueriesContext(connection) as queries:
        move()
    print(
        f"  SQL statements for a move: {sum(q['sql'] not in {'BEGIN', 'COMMIT'} for q in queries)}"
    )
    work = {
        "a move": move,
        "the board": lambda: browser.get(boards[0]),
        "the dashboard": lambda: browser.get("/"),
        "an idle sweep": idle_sweeps,
    }
    return {
        name: 1000 * statistics.median(timed(each) for _ in range(SAMPLES))
        for name, each in work.items()
    }


def main():
    by = person("Organizer")
    terms = settings.create(leagues.create(by, "Bench"), "Bench", by=by, turn_seconds=86400).terms
    fill(terms, 1000)
    few = costs("Few")
    fill(terms, 100_000)
    Heartbeat.objects.all().delete()  # Filling takes minutes, which would count as an outage.
    for name, many in costs("Many").items():
        print(f"  {name}: {few[name]:.1f} ms, then {many:.1f} ms: {many / few[name]:.2f}×")
    due = Game.objects.filter(pk__in=terms.games.values("pk")[:10_000])
    due.update(
        warnings=LAST_CALL,
        clock_opened_at=F("clock_started_at") - timedelta(days=1),
        **{
            name: F(name) - timedelta(days=1)
            for name in ("clock_started_at", "deadline", "turn_due", "alarm_at")
        },
    )
    Heartbeat.objects.all().delete()  # No beat runs here, which would count as an outage.
    connection.close()
    with ProcessPoolExecutor(WORKERS) as pool:
        took = timed(lambda: list(pool.map(timeouts.sweep, [timezone.now()] * WORKERS)))
    print(f"{terms.games.filter(status='finished').count():,} deadlines at once: {took:.0f} s")


if __name__ == "__main__":
    main()
