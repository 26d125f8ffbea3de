"""The manual's install: an unprivileged user, a folder that it cannot write, Caddy in front."""

import re
from contextlib import suppress

import httpx
import pytest

from tests.support.host import installed
from tests.support.processes import eventually, stop
from tests.support.site import ok
from tests.support.smtp import first_link

PLAYERS = ["ada@example.org", "ben@example.org"]


@pytest.fixture
def host(redis, postbox):
    """It asks for the servers so that they outlive its processes."""
    with installed() as host:
        yield host


def test_a_season_is_played_on_a_site_installed_as_the_manual_says(host, postbox):
    answers = [host.url, "no", "play@example.org", "", "", f"127.0.0.1:{postbox.port}", "none"]
    host.splendor("setup", stdin="\n".join([*answers, "none", ""]))
    server = host.start("serve", f"--port {host.port}")
    browser = host.put_caddy_in_front()
    await_health(browser, server)
    link = re.search(r"\S+/first-staff/\S+", host.journal)[0]
    browser.get(link)
    form = {"email": "olga@example.org", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    assert "Hello" in browser.post(link, data=form, headers={"Origin": host.url}).text
    browser.cookies.clear()

    play_a_season(browser, host.splendor("token olga@example.org"), postbox)
    browser.post("/sign-in/", content=bytes(3_000_000))  # Too large to be kept in memory.

    (here := host.home / "here").mkdir()
    here.chmod(0o777)
    host.splendor("backup season.zip", cwd=here)
    assert [path.name for path in here.iterdir()] == ["season.zip"]

    assert stop(server) == 0
    for taken in host.home.glob("backups/*.zip"):
        taken.unlink()
    server = host.start("serve", f"--port {host.port}")
    eventually(lambda: list(host.home.glob("backups/daily-*.zip")))
    assert stop(server) == 0
    assert_tidy(host)


def test_the_separate_processes_run_in_a_folder_that_they_cannot_write(host, redis, postbox):
    settings = {"REDIS_URL": redis.url, "EMAIL_URL": postbox.url}
    settings["SITE_URL"] = f"http://127.0.0.1:{host.port}"
    (host.home / "settings.env").write_text("".join(f"{n}={v}\n" for n, v in settings.items()))
    (private := host.folder / "private").mkdir(mode=0o700)  # As root's own folder is.
    token = host.splendor("token olga@example.org --staff", cwd=private)
    web = host.start("web", f"--bind 127.0.0.1:{host.port} --processes 1")
    processes = [web, host.start("worker"), host.start("beat")]
    await_health(browser := host.without_caddy(), web)

    play_a_season(browser, token, postbox)
    assert [stop(process) for process in processes] == [0, 0, 0]
    assert_tidy(host)


def await_health(browser, process):
    def is_up():
        assert process.poll() is None
        with suppress(httpx.TransportError):
            return browser.get("/health/").status_code == 200

    eventually(is_up, 90)


def play_a_season(browser, token, postbox):
    """One game, in which Ada moves by her mail's link and Ben runs out of time."""

    def api(method, path, status=200, **body):
        headers = {"Authorization": f"Bearer {token}"}
        answer = browser.request(method, f"/api/v1/{path}/", json=body or None, headers=headers)
        return ok(answer, status)

    league = api("POST", "leagues", 201, name="Club")["id"]
    terms = {"name": "Winter", "format": "swiss", "table_size": 2, "rounds": 1}
    terms["reserve_seconds"] = 0
    season = f"tournaments/{api('POST', f'leagues/{league}/tournaments', 201, **terms)['id']}"
    entries = api("POST", f"{season}/entries", 201, emails=PLAYERS, accepted=True)["results"]
    ada, ben = (entry["id"] for entry in entries)
    api("POST", f"{season}/start", tables=[[ada, ben]])
    link = first_link(postbox.wait_for("ada@example.org", "round 1, game"))
    assert link.startswith(str(browser.base_url.join("/play/")))
    api("PATCH", season, turn_seconds=1)
    assert browser.post(link, data={"turn": 1, "move": "take white blue green"}).status_code == 200
    postbox.wait_for("ada@example.org", "You won")

    def standings():
        rows = api("GET", f"{season}/standings")["results"]
        return [row["entry"] for row in rows if row["played"]]

    assert eventually(standings) == [ada, ben]
    [table] = api("GET", f"{season}/tables")["results"]
    log = api("GET", f"games/{table['game']}/moves")["results"]
    assert [(row["seat"], row["via"]) for row in log] == [(0, "page"), (1, "timeout")]


def assert_tidy(host):
    assert re.findall("Traceback|Wrote outside.*", host.journal) == []
