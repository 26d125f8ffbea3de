import pytest

from games import rules
from games.lobby import services as lobby
from games.models import Game, Via
from games.presenting.charts import BOTTOM, TOP, Chart, Series, prestige_chart
from tests.support.games import fresh, play, play_out
from tests.support.page_reader import by_link

START = "Start of the game."


@pytest.fixture
def finished(game):
    return play_out(game)


@pytest.fixture
def resigned(game):
    lobby.resign(play(game, "reserve deck 3").seat_at(1), Via.PAGE)
    return fresh(game)


@pytest.mark.full
def test_the_replay_steps_through_every_turn_to_the_final_score(finished):
    page = by_link(finished, 0).follow("Replay")
    assert page.text(".news") == START
    for entry in finished.log.all():
        page = page.follow("Next")
        assert page.text(".news").startswith(finished.seat_at(entry.seat).name)
    points = [f"{hand.points} prestige" for hand in finished.position().hands]
    assert page.texts(".player .prestige") == points
    assert page.follow("Next").text("#lead") == page.text("#lead")


def test_the_replay_shows_what_was_secret(resigned):
    card = resigned.position().hands[0].reserved[0].card
    assert f"Card {card.id}" in by_link(resigned, 1, "replay/?step=1").text(".kept")


@pytest.mark.parametrize(
    ("asked", "shown"), [("-1", START), ("x", START), ("²", START), ("9" * 20, "Ben resigned.")]
)
def test_a_step_that_the_replay_lacks_shows_its_start_or_end(resigned, asked, shown):
    assert by_link(resigned, 0, f"replay/?step={asked}").text(".news") == shown


def test_the_chart_has_each_players_prestige_after_each_round(finished):
    series = prestige_chart(finished).series
    assert [(each.values[0], each.values[-1]) for each in series] == [
        (0, hand.points) for hand in finished.position().hands
    ]
    assert len(series[0].values) == finished.sequence // 2 + 1
    page = by_link(finished, 0)
    assert page.texts(".chart li bdi") == ["Ada", "Ben"]
    assert page.texts(".chart li .unseen")[1].split() == [str(n) for n in series[1].values]


@pytest.mark.parametrize("values", [[1], [1, 1], [1500, 1483.7, 1516.2], [None, 3, 1, 12]])
@pytest.mark.parametrize("upside_down", [False, True])
def test_a_chart_keeps_its_line_within_its_frame(values, upside_down):
    [(_, points)] = Chart("", "", [Series("", values)], upside_down).lines
    assert all(TOP <= int(point.split(",")[1]) <= BOTTOM for point in points.split())


def test_the_deal_check_reports_a_deal_that_was_changed(resigned):
    resigned.stored_deal["decks"]["1"].reverse()
    Game.objects.update(stored_deal=resigned.stored_deal)
    assert "The check failed" in by_link(resigned, 0, "deal/").text()


def test_the_record_downloads_and_replays_to_the_same_end(finished):
    response = by_link(finished, 0).follow("Download the record").response
    assert response["Content-Disposition"].startswith("attachment")
    record = response.json()
    assert rules.replay(rules.Deal.from_json(record, 2), 2, record["moves"]) == finished.position()
