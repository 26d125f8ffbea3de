"""One life that every format in the registry must live, at every size and with matches."""

import re
from itertools import product
from pathlib import Path

import pytest

import tournaments
from tests.support.leagues import body, refusal
from tests.support.pages import page
from tests.support.sweeps import sampled
from tournaments import formats, options
from tournaments.models import Tournament
from tournaments.pairing import FlawKind
from tournaments.selectors import fairness
from tournaments.services import sweep

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hal", "Ida"]
EVERY_SIZE = [(*each, 1) for each in product(formats.FORMATS, [2, 3, 4])]
MATCHES = [(name, 2, 3) for name, each in formats.FORMATS.items() if "match_games" in each.settings]
QUICK = [("ladder", 2, 1), ("swiss", 4, 1)]
every_format = pytest.mark.parametrize("name", formats.FORMATS)


def play_a_round(contest):
    sweep.run()
    if body(contest.get())["stage"] == "playing" and not contest.tables():
        contest.challenge(*contest.order()[1::-1])
    for table in contest.tables():
        if table["game"] and not table["result"]:
            order = sorted(contest.names_at(table), key=contest.entry.get)
            body(contest.report(table, {name: (15 - at, 12) for at, name in enumerate(order)}))


def upset(contest, table):
    order = sorted(contest.names_at(table), key=contest.entry.get)
    return {name: (12 + at, 12) for at, name in enumerate(order)}


def finish(contest, system):
    """Do as the season says, until it can be signed off."""
    for _ in range(40 if system.has_rounds else 1):
        if "confirm the final" in (waits := contest.waits_for()):
            return
        if "draw lots" in waits:
            ranks = [row["rank"] for row in contest.standings().values()]
            for rank in {rank for rank in ranks if ranks.count(rank) > 1}:
                body(contest.post("lots", rank=rank), 201)
        play_a_round(contest)
    assert not system.has_rounds, waits
    body(contest.post("close"))


@pytest.mark.parametrize(("name", "size", "games"), sampled(EVERY_SIZE + MATCHES, quick=QUICK))
def test_from_entries_to_the_next_season(season, office, mailed, name, size, games):
    names = NAMES if games == 1 else NAMES[:5]
    contest = season(name, names, online=True, table_size=size, match_games=games, auto_rounds=True)
    system = Tournament.objects.get().system
    assert (body(contest.get())["stage"], system.flaw()) == ("entering", None)
    assert refusal(contest.post("sign-off")) == (409, "not_started")
    contest.start()
    assert refusal(contest.organizer.delete(contest.url())) == (409, "already_started")

    late = contest.post("entries", emails=["late@example.org"], accepted=True)
    if late.status_code == 201:
        contest.entry["Late"] = body(late, 201)["results"][0]["id"]
    else:
        assert refusal(late) == (409, "knockout_begun")
    play_a_round(contest)
    body(contest.report(first := contest.tables()[0], upset(contest, first), reason="Swapped"))
    body(contest.act_on("Ben", "withdraw"))
    known = {table["id"] for table in contest.tables() if table["game"]}
    finish(contest, system)
    unfair = {flaw.kind for flaw in fairness.flaws(Tournament.objects.get())}
    assert unfair <= ({FlawKind.FEWER_GAMES} if "Late" in contest.entry else set())
    assert not any("Ben" in contest.names_at(t) for t in contest.tables() if t["id"] not in known)
    if "Late" in contest.entry and system.has_rounds:
        assert any("Late" in table for table in contest.seated())
    for route in ("tournament", "games", "organize", "players", "pace", "settings", "export"):
        assert office.get(page(route, contest.id)).status_code == 200

    assert body(contest.post("sign-off"))["stage"] == "signed_off"
    assert [row["rank"] for row in contest.standings().values()].count(1) == 1
    champion = contest.order()[0]
    assert contest.waits_for() is None
    assert f"The winner: {champion}. Your rank is 1 of" in mailed()[champion]
    following = contest.successor()
    assert following.entry.keys() == contest.entry.keys() - {"Ben"}
    assert next(iter(following.entry)) == champion


@every_format
def test_its_settings_exist_and_it_can_say_what_it_is(name):
    format_ = formats.named(name)
    assert {*format_.settings, *format_.labels} <= {*options.OWN, *options.OF_LADDER}
    assert format_(formats.values.Rules(**format_.defaults())).describe().endswith(".")


def test_an_unknown_format_is_an_error_that_stops_only_its_season(season, caplog):
    contest = season("swiss", "AB")
    contest.start()
    Tournament.objects.update(format="bracket")
    sweep.run()
    assert "no format called 'bracket'" in Tournament.objects.get().fault


def test_nothing_outside_asks_which_format_a_season_has():
    root, names = Path(tournaments.__file__).parents[1], "|".join(formats.FORMATS)
    asks = re.compile(rf"Format\.[A-Z]{{2}}|format(__in)? ?(=|==|!=|in) ?.?[\"']({names})")
    modules = (path for path in root.glob("tournaments/**/*.py") if "migrations" not in path.parts)
    sources = [*modules, *root.glob("templates/**/*.*")]
    assert len(sources) > 100
    assert [path.name for path in sources if asks.search(path.read_text())] == []
