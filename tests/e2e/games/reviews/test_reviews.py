from bs4 import BeautifulSoup

from games.lobby import services as lobby
from games.models import Review, ReviewDay, Via
from games.reviews import automatic
from games.reviews import services as reviews
from tests.support.games import play, play_out, start_game
from tests.support.rest import TAKE


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def test_from_the_result_mail_to_a_review_made_by_a_child_process(game, client, deliver):
    finished = play_out(game)
    link = f"{finished.seat_at(0).link}review/"
    [mail] = [each for each in deliver() if link in each.body]
    assert link in mail.alternatives[0].content
    assert "Review this game" in client.get(link).text
    assert not Review.objects.exists()
    assert "reviewing the game" in client.post(link, follow=True).text
    reviews.make_waiting()
    page, guide = soup(client.get(link)), soup(client.get("/help/strategy/"))
    assert len(page.select(".chart a")) == finished.sequence + 1
    assert len(page.select("#accuracy tbody tr")) == 2
    turns = page.select(".turning-point")
    assert len(turns) == 3
    for turn in turns:
        assert turn.select(".marked")
        assert guide.find(id=turn.select_one("a[href*=strategy]")["href"].partition("#")[2])
        replay = soup(client.get(turn.select_one("a[href*=replay]")["href"]))
        assert replay.select(".marked")
        assert replay.select_one(".better").text == turn.select_one(".better").text


def test_a_leagues_game_is_reviewed_by_a_child_process_whose_time_is_counted(ada, ben, settings):
    settings.REVIEW_SECONDS_PER_DAY = 1
    lobby.resign(play(start_game(ada, ben, of_league=1), TAKE).seat_at(1), Via.API)
    automatic.queue.drain()
    assert Review.objects.get().is_ready
    assert ReviewDay.objects.get().cpu_seconds > 0.1
