"""Migrations of the kinds of row that only earlier releases wrote.

The released backups have few of them, so each test adds some to a copy and restores that.
"""

import json
import uuid
import zipfile
from pathlib import Path

import pytest

from tests.support.site import Site

RELEASED = Path(__file__).parent / "released"
PRELUDE = """
import json
from games.models import *
from splendor_site.accounts.models import *
from splendor_site.mail.outbox.models import Message
from splendor_site.mail.outbox.queue import RENDERERS
from splendor_site.ops.staff import bans
from tournaments.models import *
from tournaments.services import sweep
import games.mail, tournaments.mail

def written(pk):
    message = Message.objects.get(pk=pk)
    return RENDERERS[message.kind](**message.ids)
"""


class Backup:
    """A released backup, as rows that a test can change."""

    def __init__(self, name):
        with zipfile.ZipFile(RELEASED / name) as archive:
            self.manifest = json.loads(archive.read("manifest.json"))
            self.columns, self.rows = {}, {}
            for table in self.manifest["rows"]:
                columns, *rows = map(json.loads, archive.read(f"{table}.jsonl").splitlines())
                self.columns[table] = columns
                self.rows[table] = [dict(zip(columns, row, strict=True)) for row in rows]

    def change(self, table, pk, **values):
        next(row for row in self.rows[table] if row["id"] == pk).update(values)

    def add(self, table, **values):
        pk = max((row["id"] for row in self.rows[table]), default=0) + 1
        self.rows[table].append({"at": self.manifest["taken_at"], **values, "id": pk})
        return pk

    def queue(self, kind, **ids):
        """Add a pending email, and return its id."""
        topic = "{}:{}".format(*next(iter(ids.items())))
        own = {"kind": kind, "ids": ids, "topic": topic, "key": str(uuid.uuid4())}
        return self.add("outbox_message", **self.rows["outbox_message"][-1] | own)

    def write(self, path):
        counts = {table: len(rows) for table, rows in self.rows.items()}
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("manifest.json", json.dumps(self.manifest | {"rows": counts}))
            for table, columns in self.columns.items():
                lines = [columns, *([row[name] for name in columns] for row in self.rows[table])]
                archive.writestr(f"{table}.jsonl", "\n".join(map(json.dumps, lines)))
        return path


@pytest.fixture(params=["sqlite", "postgres"])
def upgrade(request, tmp_path):
    """Restore a backup, run a script on the site, and return the `found` that it sets."""
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgres" else ""

    def run(backup, script):
        with Site(tmp_path, DATABASE_URL=url) as site:
            site.run("restore", backup.write(tmp_path / "old.zip"))
            whole = f"{PRELUDE}\n{script}\nprint(json.dumps(found))"
            return json.loads(site.run("shell", "--verbosity=0", "--command", whole))

    return run


def test_rows_of_the_first_release(upgrade):
    backup = Backup("format-1-under-way.zip")
    backup.change("games_seat", 2, plan=["buy 101", "take red red"])
    backup.change("accounts_user", 8, is_active=False)
    backup.add("games_remark", game_id=1, seat_id=2, sequence=0, text="Old news")
    penalty = backup.add("tournaments_penalty", entry_id=6, points=2, reason="Late")
    failed = backup.queue("turn", seat=1, turn=1, plan_failed=1)
    backup.queue("turn", seat=6, turn=0, plan_failed=1)
    backup.queue("plan_played", seat=1, sequence=1)
    penalized = backup.queue("entry_notice", entry=6, what="penalty")
    step = backup.queue("organizer_notice", tournament=6, user=1, what="played_out")
    script = f"""
sweep.run()
notices = Message.objects.pending().filter(kind="organizer_notice", ids__tournament=6)
found = dict(
    plans=[str(seat.planned) for seat in Seat.objects.filter(game=1)],
    notes=dict(Seat.objects.exclude(plan_note="").values_list("pk", "plan_note")),
    turn_email="Your plan was not played." in written({failed}).body,
    plan_emails=Message.objects.filter(kind="plan_played").count(),
    mailed=Remark.objects.get().mailed,
    penalty=Message.objects.get(pk={penalized}).ids["penalty"],
    steps=[(each.pk == {step}, bool(written(each.pk))) for each in notices.order_by("pk")],
    details=[str(line.detail) for line in AuditLine.objects.all()],
    bans=list(Ban.objects.values_list("user", flat=True)),
    lifted=bans.lift(User.objects.get(pk=8)).is_active,
)"""
    found = upgrade(backup, script)
    assert "Round 1, set by hand" in found.pop("details")
    assert found == {
        "plans": ["", "buy 101 else take red red"],
        "notes": {"1": "Your plan was not played."},
        "turn_email": True,
        "plan_emails": 0,
        "mailed": {"1": 0},
        "penalty": penalty,
        "steps": [[True, False], [False, True]],
        "bans": [8],
        "lifted": True,
    }


def test_rows_of_the_release_with_games_0012(upgrade):
    backup = Backup("games-0012-under-way.zip")
    note = 'The next step of your plan was not played ("buy 204"). Card 204 is gone.'
    later = [["buy 101", "buy 102"], ["save for 204"]]
    backup.change("games_seat", 32, plan=["take red red"], plan_later=later, plan_stops_at=12)
    backup.change("games_seat", 33, plan_note=note)
    script = """
found = dict(
    plan=str(Seat.objects.get(pk=32).planned),
    note=Seat.objects.get(pk=33).plan_note,
    mailed=Remark.objects.get(pk=1).mailed,
    log=list(AuditLine.objects.order_by("pk").values_list("detail", "reason")),
    rulings=[game.ruling.reason for game in Game.objects.all() if game.ruling],
)"""
    found = upgrade(backup, script)
    rulings = (game["stored_ruling"] for game in backup.rows["games_game"])
    assert found == {
        "plan": "take red red then buy 101 else buy 102 then save for 204",
        "note": note,
        "mailed": {"5": None, "7": None, "8": None},
        "log": [[line["detail"], line["reason"]] for line in backup.rows["tournaments_auditline"]],
        "rulings": [ruling["reason"] for ruling in rulings if ruling],
    }
