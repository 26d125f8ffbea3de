"""The play-by-email championship, from its template to its champion."""

import random
from collections import defaultdict
from fractions import Fraction
from statistics import mean

from playwright.sync_api import expect

from tests.support.games import person
from tests.support.leagues import Contest, body
from tournaments.models import Tournament
from tournaments.services import sweep

NAMES = [f"{letter}na" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
POINTS_BY_PLACE = [1000, 100, 10, 1]


def ranked(games):
    """Rank a phase without the product's code. Each game maps names to different prestige.

    Returns each name with its points, the best first.
    """
    points, wins, indexes, opponents = (defaultdict(list) for _ in range(4))
    for game in games:
        for place, name in enumerate(sorted(game, key=game.get, reverse=True)):
            points[name].append(Fraction(POINTS_BY_PLACE[place]))
            wins[name].append(place == 0)
            indexes[name].append(Fraction(game[name] * len(game), sum(game.values())))
            opponents[name] += [other for other in game if other != name]

    def merit(name):
        strength = mean(mean(points[other]) for other in opponents[name])
        return sum(points[name]), sum(wins[name]), mean(indexes[name]), strength

    assert {len(own) for own in points.values()} == {3}
    assert len({merit(name) for name in points}) == len(points)
    return [(name, sum(points[name])) for name in sorted(points, key=merit, reverse=True)]


def play_phase(contest, dice):
    """Enter a result at each open table, and let the season go on. Returns those games."""
    games = []
    for table in (table for table in contest.tables() if not table["result"]):
        assert table["game"]
        names = contest.names_at(table)
        prestige = [dice.randint(15, 20), *dice.sample(range(3, 15), len(names) - 1)]
        games.append(dict(zip(dice.sample(names, len(names)), prestige, strict=True)))
        body(contest.report(table, {name: (score, 14) for name, score in games[-1].items()}))
    assert games, contest.waits_for()
    sweep.run()
    return games


def shown(page):
    """The rank, name and points in each row of the standings."""
    columns = [".medal", "td > a", "td.number > b"]
    ranks, names, points = (page.locator(f".standings {c}").all_inner_texts() for c in columns)
    assert ranks == [str(rank) for rank in range(1, len(names) + 1)]
    return list(zip(names, map(int, points), strict=True))


def test_twenty_six_players_go_through_three_phases_to_a_champion(browse, api, staff):
    contest, dice = Contest(api, staff), random.Random(27)
    contest.organizer.delete(contest.url())
    office = browse(f"/leagues/{contest.league}/plan/", user=staff)
    office.get_by_role("link", name="Play-by-email championship").click()
    office.get_by_role("button", name="Create season").click()
    expect(office.get_by_role("button", name="Start now")).to_be_visible()
    Tournament.objects.update(seed=27)
    contest.id = Tournament.objects.get().pk
    contest.admit(*NAMES)
    office.get_by_role("button", name="Start now").click()
    expect(office.get_by_text("Waiting for 21 games to end")).to_be_visible()
    sweep.run()

    standings = f"/tournaments/{contest.id}/"
    phone = browse(standings, user=person(NAMES[0]))
    expect(phone.locator("tr.mine")).to_contain_text("Seats")
    expect(phone.locator("tr.cut")).to_have_count(0)
    expect(phone.get_by_role("link", name="Open game")).to_have_count(3)
    phone.get_by_role("link", name="Open game").first.click()
    expect(phone.locator("#market .card")).to_have_count(12)
    phone.goto(standings)

    phases = [ranked(play_phase(contest, dice)) for _phase in range(3)]
    first, second, final = phases
    assert {name for name, _points in second} == {name for name, _points in first[:16]}
    assert {name for name, _points in final} == {name for name, _points in second[:4]}

    office.reload()
    office.get_by_role("link", name="Confirm final standings").click()
    office.get_by_role("button", name="Confirm final standings").click()
    expect(office.get_by_role("link", name="Create next season")).to_be_visible()

    phone.goto(standings)
    assert shown(phone) == [*final, *second[4:], *first[16:]]
    for title, expected in (("Phase 2", second), ("Phase 1", first)):
        with phone.expect_navigation():
            phone.get_by_role("link", name=title, exact=True).click()
        assert shown(phone) == expected
    expect(phone.locator("tr.cut ~ tr")).to_have_count(10)
    phone.goto(f"/leagues/{contest.league}/champions/")
    expect(phone.get_by_role("main")).to_contain_text(final[0][0])
