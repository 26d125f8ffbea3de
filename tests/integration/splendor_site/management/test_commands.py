import io
import json

import pytest
from django.core.management import CommandError, call_command

from games import selectors
from games.models import Game
from splendor_site.accounts.models import ApiToken, User
from tests.support.games import play, play_out, start_game
from tests.support.processes import ROOT
from tests.support.rest import OTHER_TAKE, TAKE, create
from tests.support.sign_in import who

SAMPLE = ROOT / "tests/unit/games/rules/records/prestige.jsonl"
RECORD = json.loads(SAMPLE.read_text())
LINE = json.dumps(RECORD)


def run(*args):
    """The exit status and the lines of standard output."""
    out, status = io.StringIO(), 0
    try:
        call_command(*map(str, args), stdout=out, stderr=io.StringIO())
    except SystemExit as stop:
        status = stop.code
    return status, out.getvalue().splitlines()


def test_token_makes_the_account_and_prints_only_a_working_token(api):
    status, [key] = run("token", "Olga@Example.org", "--name", "Olga", "--staff")
    user = User.objects.get(addresses__email="olga@example.org")
    assert (status, user.name, user.is_staff) == (0, "Olga", True)
    assert (
        api().get("/api/v1/games/", headers={"Authorization": f"Bearer {key}"}).status_code == 200
    )
    assert key not in str(ApiToken.objects.values().get())


def test_another_token_changes_nothing_about_the_account(staff):
    assert run("token", staff.email) != run("token", staff.email)
    assert User.objects.values_list("name", "is_staff").get() == ("Operator", True)


def test_login_prints_a_one_time_link_even_for_a_stranger(db, client, deliver):
    _, [link] = run("login", "new@example.org")
    client.post(link)
    assert who(client) == "new@example.org"
    assert client.post(link).status_code == 410
    assert deliver() == []


@pytest.mark.parametrize("command", ["login", "token"])
def test_a_malformed_address_is_refused(command):
    with pytest.raises(CommandError, match="not an email address"):
        run(command, "ada")


@pytest.mark.parametrize("command", ["login", "token"])
def test_a_switched_off_account_is_refused(ada, command):
    User.objects.update(is_active=False)
    with pytest.raises(CommandError, match="switched off"):
        run(command, ada.email)


@pytest.mark.parametrize(
    ("text", "encoding", "count"),
    [
        (f"{LINE}\n{LINE}", "utf-8", 2),
        (f"\r\n{LINE}\r\n\r\n{LINE}\r\n", "utf-8-sig", 2),
        (f"{LINE}\r\n{LINE}\r\n", "utf-16", 2),
        (json.dumps(RECORD, indent=2), "utf-8", 1),
    ],
    ids=["plain", "notepad", "powershell", "indented"],
)
def test_verify_reads_files_however_they_were_saved(tmp_path, text, encoding, count):
    path = tmp_path / "games.jsonl"
    path.write_bytes(text.encode(encoding))
    assert run("verify", path) == (0, [f"{count} of {count} exact"])


def test_verify_names_each_record_that_differs(tmp_path):
    path = tmp_path / "games.jsonl"
    short = json.dumps({**RECORD, "moves": RECORD["moves"][:-1]})
    path.write_text("\n".join([LINE, short, "{", "[" * 100_000, "null", LINE]))
    status, [*faults, summary] = run("verify", path)
    assert (status, summary) == (1, "2 of 6 exact")
    assert [fault.split(": ")[0] for fault in faults] == [f"{path}:{n}" for n in (2, 3, 4, 5)]


def test_verify_does_not_pass_a_file_that_it_could_not_read(tmp_path):
    (tmp_path / "empty").touch()
    status, lines = run("verify", tmp_path / "empty", tmp_path / "missing", tmp_path)
    assert (status, lines[-1]) == (1, "0 of 3 exact")


@pytest.mark.parametrize("args", [[], [SAMPLE, "--stored"]])
def test_verify_takes_either_files_or_the_stored_games(args):
    with pytest.raises(CommandError, match="either"):
        run("verify", *args)


def test_verify_passes_stored_games_in_every_state_and_their_records(api, game, ada, ben, tmp_path):
    create(api(ada), ada, ben)
    record = selectors.record(play_out(start_game(ada, ben)))
    (tmp_path / "record.json").write_text(json.dumps(record))
    assert run("verify", "--stored") == (0, ["3 of 3 exact"])
    assert run("verify", tmp_path / "record.json") == (0, ["1 of 1 exact"])


@pytest.mark.parametrize(
    "damage", [{"salt": "0"}, {"turn": 9}, {"stored_position": {}}, {"stored_deal": []}]
)
def test_verify_names_a_damaged_stored_game(game, ada, ben, damage):
    start_game(ada, ben)
    Game.objects.filter(pk=game.pk).update(**damage)
    status, [fault, summary] = run("verify", "--stored")
    assert (status, fault.split(":")[0], summary) == (1, f"game {game.pk}", "1 of 2 exact")


@pytest.mark.parametrize("move", [OTHER_TAKE, "pass", "nonsense"])
def test_verify_notices_a_rewritten_log(game, move):
    play(game, TAKE).log.update(move=move)
    status, lines = run("verify", "--stored")
    assert (status, lines[-1]) == (1, "0 of 1 exact")
