import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.lobby import services as lobby
from games.models import Via
from games.notifications import player_links
from games.reviews import playing_on
from splendor_site.portal import game_lists, ranks
from tests.support.games import fresh, play, run_out, start_game
from tests.support.ladders import ladder_with_a_result
from tests.support.page_reader import page_for
from tests.support.positions import game_at, owning
from tests.support.tables import table, tokens
from tournaments.scoring import Mark
from tournaments.services import sweep
from tournaments.services.people import entries, leagues
from tournaments.services.results import scores
from tournaments.services.seasons import transitions
from tournaments.services.seasons.settings import create


@pytest.fixture(params=["signed in", "by link"])
def home_of(request):
    if request.param == "signed in":
        return lambda user: page_for(user, "/")
    return lambda user: page_for(None, player_links.of(user).to_all)


def under(page, heading):
    found = page.soup.find("h2", string=heading)
    return found and " ".join(found.find_next("ul").get_text().split())


def test_a_waiting_game_has_a_small_board_that_opens_it(home_of, ada, ben):
    position = table(owning(229, tokens=tokens(2, 2, 2, 2, 2)), owning(320))
    game = game_at(position, ada, ben)
    page = home_of(ada)
    assert page.texts(".small-scores > span") == ["You 2 prestige", "Ben 5 prestige"]
    market = [card for row in position.market[::-1] for card in row]
    assert page.texts(".small-worth") == [str(card.points or "") for card in market]
    costs = ["".join(str(count) for count in card.cost if count) for card in market]
    assert [text.replace(" ", "") for text in page.texts(".small-cost")] == costs
    board = page.follow(page.text(".small-board"))
    assert board.response.context["game"] == game
    affordable = len(board.response.context["scene"].affordable)
    assert len(page.soup.select(".can-buy")) == affordable > 0
    assert f"You can buy {affordable} card" in page.text(".small-footer")
    assert not home_of(ben).soup.select(".small-board")


def test_more_games_take_no_more_queries_and_the_rest_are_rows(home_of, ada, ben, cleo):
    def add_games_and_count(number):
        for _ in range(number):
            start_game(ada, ben)
            lobby.resign(start_game(ada, ben, cleo).seat_at(0), Via.PAGE)
        page = home_of(ada)
        with CaptureQueriesContext(connection) as queries:
            page.client.get(page.path)
        return len(queries)

    assert add_games_and_count(1) == add_games_and_count(game_lists.MOST_BOARDS)
    page = home_of(ada)
    assert len(page.soup.select(".small-board")) == game_lists.MOST_BOARDS
    assert len(page.links(".small-boards + .rows")) == 1


@pytest.mark.parametrize("stand_ins", [False, True])
def test_a_game_that_one_resigned_from_is_finished(home_of, ada, ben, cleo, stand_ins):
    game = start_game(ada, ben, cleo, stand_ins=stand_ins)
    lobby.resign(game.seat_at(1), Via.PAGE)
    assert under(home_of(ben), "Waiting for others") is None
    assert "You resigned · The others are still playing" in under(home_of(ben), "Finished games")
    assert "Round 1 · Ada to move · due" in under(home_of(cleo), "Waiting for others")
    lobby.resign(fresh(game).seat_at(2), Via.PAGE)
    assert "You resigned · Ada won" in under(home_of(ben), "Finished games")
    assert "You won by forfeit" in under(home_of(ada), "Finished games")


def test_so_is_one_in_which_ones_time_ran_out(home_of, ada, ben, cleo, time_machine):
    run_out(start_game(ada, ben, cleo), time_machine)
    assert "You ran out of time" in under(home_of(ada), "Finished games")


def test_a_played_on_game_is_labelled(home_of, game, ada):
    lobby.resign(play(game, "take red red", "take blue blue").seat_at(0), Via.PAGE)
    copy = playing_on.start(game.seat_at(0), 2, "a client")
    label = f"Practice, played on from game {game.pk}"
    assert label in home_of(ada).text(".small-board")
    lobby.resign(copy, Via.PAGE)
    assert under(home_of(ada), "Finished games").count(label) == 1


def test_a_ladder_shows_ones_rank(home_of, ada, ben):
    first, second = ladder_with_a_result(ada, ben).standings.all()
    assert home_of(first.entry.player).texts(".rank") == ["Rank 1 of 2"]
    assert home_of(second.entry.player).texts(".rank") == ["Rank 2 of 2"]


def test_a_rank_counts_within_ones_division_once_one_has_a_result(ada, ben):
    league = leagues.create(ada, "Club")
    season = create(league, "Spring", by=ada, format="divisions", division_size=4, in_person=True)
    entries.enter(season, names=list("ABCDEFG"), by=ada)
    [own] = entries.enter(season, [ben.email], by=ada, accepted=True)
    transitions.start(season, by=ada)
    sweep.run()
    assert ranks.of(ben) == {}
    played = next(each for each in season.tables.all() if own in each.entries)
    scores.enter(played, {e.pk: Mark(15 if e == own else 9, 12) for e in played.entries}, by=ada)
    sweep.run()
    assert ranks.of(ben) == {season.pk: (season, 1, 4, "Division 2")}
