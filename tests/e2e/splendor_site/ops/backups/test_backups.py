import shutil
import sqlite3
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.apps import apps

from splendor_site.ops.backups.tables import APPS
from tests.support.playing import eager_move
from tests.support.processes import eventually
from tests.support.site import Site, ok
from tests.support.smtp import first_link

RELEASED = Path(__file__).parent / "released"
# Of the first release's backup, whose secrets guard nothing.
TOKEN, LINK = (RELEASED / "format-1.txt").read_text().split()
PLAYERS = ["ada@example.org", "ben@example.org"]


@pytest.fixture
def new_site(request, tmp_path, postbox):
    with ExitStack() as stack:

        def made(database="sqlite"):
            home = tmp_path / f"site-{len(list(tmp_path.iterdir()))}"
            home.mkdir()
            url = ""
            if database == "postgres":
                url = request.getfixturevalue("postgres").new_database()
            return stack.enter_context(
                Site(home, EMAIL_URL=postbox.url, DATABASE_URL=url, API_RATE="99999/min")
            )

        yield made


@pytest.fixture(scope="module")
def restored(tmp_path_factory):
    """The folder of a site on SQLite that has restored the first release's backup."""
    with Site(tmp_path_factory.mktemp("restored")) as site:
        site.prepare()
        site.run("restore", RELEASED / "format-1.zip")
    return site.home


def keep_playing(staff, clients, until):
    while not until():
        game = ok(staff.post("/games/", json={"players": PLAYERS, "start": True}), 201)
        while game["status"] == "active" and not until():
            client, path = clients[game["to_move"]], f"/games/{game['id']}"
            move = eager_move(game, ok(client.get(f"{path}/legal-moves/"))["moves"])
            game = ok(client.post(f"{path}/moves/", json={"turn": game["turn"], "move": move}), 201)


@pytest.mark.parametrize(
    ("source", "target"),
    [("sqlite", "sqlite"), ("sqlite", "postgres"), ("postgres", "sqlite")],
)
def test_a_backup_taken_in_play_restores_whole(
    new_site, restored, tmp_path, postbox, source, target
):
    old, file = new_site(source), tmp_path / "site.backup"
    if source == "sqlite":
        shutil.copytree(restored, old.home, dirs_exist_ok=True)
    else:
        old.run("restore", RELEASED / "format-1.zip")
    server = old.serve()
    staff, (ada, ben) = old.api("Operator", "--staff"), old.apis("Ada", "Ben").values()
    waiting = ok(
        staff.post("/games/", json={"players": ["cleo@example.org", PLAYERS[0]], "start": True}),
        201,
    )
    mail = postbox.wait_for("cleo@example.org", "round 1, game")
    eventually(lambda: old.client().get("/health/").json()["oldest_unsent_mail_seconds"] is None)
    with ThreadPoolExecutor() as pool:
        backup = pool.submit(old.run, "backup", file)
        keep_playing(staff, [ada, ben], backup.done)
        backup.result()
    backed_up, standings = time.time(), ok(staff.get("/tournaments/2/standings/"))
    server.terminate()
    assert file.stat().st_mode & 0o777 == 0o600

    new = new_site(target)
    restoring = time.time()
    new.run("restore", file)
    new.run("verify", "--stored")
    new.serve()
    staff = new.client("/api/v1", headers=staff.headers)
    assert ok(staff.get("/tournaments/2/standings/")) == standings
    deadlines = (
        datetime.fromisoformat(g["deadline"])
        for g in (ok(staff.get(f"/games/{waiting['id']}/")), waiting)
    )
    assert (next(deadlines) - next(deadlines)).total_seconds() >= restoring - backed_up
    move = {"turn": 1, "move": "take red red"}
    assert new.client().post(urlsplit(first_link(mail)).path, data=move).status_code == 302
    postbox.wait_for(PLAYERS[0], f"Your turn: .*round 1, game {waiting['id']}[)]")
    assert postbox.to("cleo@example.org") == [mail]
    ok(staff.post("/games/", json={"players": PLAYERS, "start": True}), 201)


def test_the_first_releases_backup_opens_with_its_tokens_and_links(new_site, restored):
    site = new_site()
    shutil.copytree(restored, site.home, dirs_exist_ok=True)
    assert site.run("verify", "--stored") == "11 of 11 exact"
    site.serve()
    api = site.client("/api/v1", headers={"Authorization": f"Bearer {TOKEN}"})
    assert [row["played"] for row in ok(api.get("/tournaments/2/standings/"))["results"]] == [1] * 7
    assert "Your turn" in site.client().get(LINK).text
    assert "has data" in site.run("restore", RELEASED / "format-1.zip", expect=1)


def test_a_damaged_file_changes_nothing(new_site, tmp_path):
    site, whole = new_site(), (RELEASED / "format-1.zip").read_bytes()
    flipped = bytearray(whole)
    flipped[len(whole) // 2] ^= 0xFF
    for number, content in enumerate([b"", whole[:-500], flipped]):
        (file := tmp_path / f"{number}.zip").write_bytes(content)
        assert "damaged" in site.run("restore", file, expect=1)
    with zipfile.ZipFile(RELEASED / "format-1.zip") as source, zipfile.ZipFile(file, "w") as cut:
        for name in source.namelist():
            lines = source.read(name).splitlines(keepends=True)
            cut.writestr(name, b"".join(lines[:-1] if name == "tournaments_score.jsonl" else lines))
    assert "damaged" in site.run("restore", file, expect=1)
    assert "Cannot read" in site.run("restore", tmp_path / "missing", expect=1)
    assert site.run("verify", "--stored") == "0 of 0 exact"


def test_a_migration_takes_a_backup_first_which_a_later_release_restores(new_site):
    old, new = new_site(), new_site()
    old.prepare()
    old.run("token", PLAYERS[0])
    old.run("migrate", "feeds", "zero")  # Now it is as an older release's database.
    assert "Took a backup first" in old.run("migrate")
    new.prepare()
    new.run("restore", max(old.home.glob("backups/before-migration-*.zip")))
    with closing(sqlite3.connect(new.home / "splendor.sqlite3")) as database:
        assert database.execute("SELECT email FROM accounts_user").fetchall() == [(PLAYERS[0],)]
        assert database.execute("SELECT count(*) FROM feeds_webhook").fetchall() == [(0,)]


def test_a_backup_holds_the_tables_of_every_app():
    own = {
        model._meta.app_label for model in apps.get_models() if "django." not in model.__module__
    }
    assert own <= APPS
