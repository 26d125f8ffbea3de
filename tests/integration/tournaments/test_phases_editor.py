"""Setting a season's phases and matches on its settings page, without scripts."""

import pytest

from tests.support.forms import complaints
from tests.support.leagues import Contest, body
from tests.support.pages import fill_in, page, prefilled, submit
from tournaments.models import Tournament

THREE = [{"games": 1, "advance": 4}, {"games": 1, "advance": 2}, {"games": 3}]


def typed(**phases):
    return {f"{p}-{name}": value for p, fields in phases.items() for name, value in fields.items()}


def test_a_new_season_gets_the_phases_that_are_typed_if_its_format_has_any(api, staff, office):
    club = Contest(api, staff)
    url = page("new-tournament", club.league)
    phases = typed(
        phase1={"advance": 9, "guaranteed_wins": 2, "larger_fields": "12, 16"},
        phase2={"games": 1, "table_size": 3, "winners_advance": "on"},
        phase3={"games": 2},
    )
    fill_in(office, url, format="heats", **phases)
    assert Tournament.objects.get(format="heats").phases == [
        {"games": 3, "advance": 9, "guaranteed_wins": 2, "larger_fields": [12, 16]},
        {"games": 1, "table_size": 3, "winners_advance": True},
        {"games": 2},
    ]
    fill_in(office, url, format="swiss", **typed(phase1={"advance": "many"}))
    assert Tournament.objects.get(format="swiss").phases == []


def test_a_phase_can_be_removed(season, office):
    contest = season("heats", "AB", phases=THREE)
    fill_in(office, page("settings", contest.id), **typed(phase2={"games": ""}))
    assert body(contest.get())["phases"] == [THREE[0], THREE[2]]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (typed(phase5={"advance": 2}), "Choose how many games"),
        (typed(phase4={"games": 2}), "how many advance from phase 3"),
        (typed(phase1={"larger_fields": "36 lots"}), "whole number"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_stays(season, office, mistake, cause):
    contest = season("heats", "AB", phases=THREE)
    url = page("settings", contest.id)
    answer = office.post(url, prefilled(office, url) | mistake | typed(phase2={"advance": 3}))
    assert cause in " ".join(complaints(answer))
    assert 'name="phase2-advance" value="3"' in answer.text
    assert body(contest.get())["phases"] == THREE


@pytest.mark.full
def test_after_the_start_only_what_is_to_come_can_change(season, office):
    contest = season("heats", "ABCDEFGH", table_size=2, phases=THREE)
    url = page("settings", contest.id)
    contest.start()
    stale = prefilled(office, url)
    contest.decide()
    body(contest.publish(), 201)
    assert "a phase has started" in submit(office, url, **stale | typed(phase1={"advance": 6}))

    assert "phase1-advance" not in prefilled(office, url)
    fill_in(office, url, **typed(phase2={"games": 5, "advance": 3}, phase3={"games": 1}))
    assert body(contest.get())["phases"] == [THREE[0], {"games": 1, "advance": 3}, {"games": 1}]


@pytest.mark.parametrize(
    ("format_", "size", "is_shown"),
    [("knockout", 2, True), ("knockout", 4, False), ("swiss", 2, False)],
)
def test_matches_are_offered_only_where_they_can_be_played(season, office, format_, size, is_shown):
    fields = prefilled(office, page("settings", season(format_, "AB", table_size=size).id))
    assert ("match_games" in fields, "phase1-games" in fields) == (is_shown, False)
