"""Results that an organizer enters or corrects."""

from datetime import timedelta

import pytest

from tests.support.leagues import body, refusal

ADA_WINS = {"Ada": (15, 12), "Cleo": (9, 10)}
CLEO_WINS = {"Ada": (9, 10), "Cleo": (15, 12)}


@pytest.fixture
def table(ladder):
    return ladder.challenge("Cleo", "Ada")


@pytest.mark.parametrize(
    ("marks", "top", "points"),
    [
        (CLEO_WINS, "Cleo", (0, 6)),
        (ADA_WINS, "Ada", (6, 0)),
        ({"Ada": (15, 13), "Cleo": (15, 12)}, "Cleo", (0, 6)),
        ({"Ada": (15, 12), "Cleo": (15, 12)}, "Ada", (3, 3)),
        ({"Ada": None, "Cleo": (0, 0)}, "Cleo", (0, 6)),
        ({"Ada": None, "Cleo": None}, "Ada", (0, 0)),
    ],
)
def test_an_entered_result_ends_the_game_and_counts(ladder, table, marks, top, points):
    body(ladder.report(table, marks))
    assert ladder.game(table)["status"] == "finished"
    rows = ladder.standings()
    assert next(iter(rows)) == top
    assert (rows["Ada"]["points"], rows["Cleo"]["points"]) == points


def test_the_same_result_can_be_sent_twice(ladder, table):
    assert body(ladder.report(table, CLEO_WINS)) == body(ladder.report(table, CLEO_WINS))
    assert ladder.figures("played")["Cleo"] == 1


def test_a_correction_needs_a_reason(ladder, table):
    body(ladder.report(table, CLEO_WINS))
    assert refusal(ladder.report(table, ADA_WINS)) == (400, "invalid")
    assert ladder.order()[0] == "Cleo"


def test_overruling_a_game_that_has_just_ended_is_a_correction(ladder, table):
    ladder.resign(table, "Ada")
    assert refusal(ladder.report(table, ADA_WINS)) == (400, "invalid")
    body(ladder.report(table, ADA_WINS, reason="She resigned the wrong game"))
    assert ladder.order()[0] == "Ada"


def test_a_correction_undoes_the_climb_and_the_ratings(ladder, table):
    body(ladder.report(table, CLEO_WINS))
    assert ladder.order()[:3] == ["Cleo", "Ada", "Ben"]
    assert body(ladder.report(table, ADA_WINS, reason="Swapped"))["result"]["reason"] == "Swapped"
    assert ladder.order()[:3] == ["Ada", "Ben", "Cleo"]
    ada = ladder.standings()["Ada"]
    assert (ada["played"], ada["points"], ada["rating"]) == (1, 6, 1516)


def test_a_correction_keeps_its_place_among_later_results(ladder, table, clock):
    ended_at = body(ladder.report(table, ADA_WINS))["result"]["ended_at"]
    clock.shift(timedelta(hours=1))
    ladder.beat("Eli", "Cleo")
    corrected = body(ladder.report(table, CLEO_WINS, reason="Swapped"))
    assert corrected["result"]["ended_at"] == ended_at
    assert ladder.order() == ["Eli", "Cleo", "Ada", "Ben", "Dev"]
    assert ladder.figures("rating")["Ada"] == 1484


@pytest.mark.parametrize("names", [["Ada"], ["Ada", "Ben"], ["Ada", "Ben", "Cleo"]])
def test_a_sheet_for_other_players_is_refused_and_the_game_goes_on(ladder, table, names):
    assert refusal(ladder.report(table, dict.fromkeys(names, (15, 12)))) == (400, "invalid")
    assert ladder.game(table)["status"] == "active"
