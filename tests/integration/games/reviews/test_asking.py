import subprocess
from unittest import mock

import pytest
from bs4 import BeautifulSoup
from django.utils import timezone

from games import rules, selectors
from games.lobby import services as lobby
from games.models import Game, Review, Via
from games.reviews import services as reviews
from splendor_site.portal.export import export
from tests.support.games import play, play_out, run_out, start_game
from tests.support.pages import browser_of
from tests.support.reviews import make_quickly, reviewed


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


@pytest.mark.full
def test_it_is_made_once_whoever_asks_and_however_often(finished, api, ada, ben):
    url = f"/api/v1/games/{finished.pk}/review/"
    assert api(ada).get(url).status_code == 404
    for player, status in ((ada, 202), (ben, 200), (ada, 200)):
        asked = api(player).post(url)
        assert (asked.status_code, asked.json()["ready"]) == (status, False)
    make_quickly()
    made = api(ben).post(url).json()
    make_quickly()
    assert Review.objects.get().tries == 1
    assert api(ada).get(url).json() == made
    assert (made["ready"], made["failed"], len(made["moments"])) == (True, False, 3)


@pytest.mark.full
def test_the_api_counts_by_turn_even_after_someone_left_out_of_turn(ada, ben, cleo, api):
    lobby.resign((game := start_game(ada, ben, cleo)).seat_at(2), Via.API)
    findings = reviewed(game := play_out(game)).findings
    made = api(ada).get(f"/api/v1/games/{game.pk}/review/").json()
    leaving, *turns = game.log.all()
    assert (leaving.move, made["chances"]) == ("leave 2", findings.chances[1:-1])
    assert len(made["chances"]) == len(made["luck"]) == turns[-1].turn
    assert [type(each) for each in made["accuracy"]] == [int, int, type(None)]
    assert len(made["moments"]) == 3
    for moment in made["moments"]:
        entry, before = turns[moment["turn"] - 1], selectors.position_after(game, moment["step"])
        assert (moment["seat"], moment["played"]) == (entry.seat, entry.move)
        assert moment["better"] in set(map(rules.write_move, rules.legal_moves(before))) - {
            entry.move
        }
        assert moment["better_chance"] > moment["played_chance"]
        assert moment["reason"].endswith(".")
        assert "{" not in moment["reason"]


def test_never_for_a_game_under_way(game, api, ada, client):
    game = play(game, "reserve deck 1")
    for route, body in (("review", {}), ("play-on", {"step": 0})):
        answer = api(ada).post(f"/api/v1/games/{game.pk}/{route}/", body)
        assert (answer.status_code, answer.json()["code"]) == (409, "game_not_over")
        assert client.post(f"{game.seat_at(0).link}{route}/", body).status_code in {404, 409}
    assert api(ada).get(f"/api/v1/games/{game.pk}/review/").status_code == 409
    assert "once it has finished" in client.get(f"{game.seat_at(0).link}review/").text
    assert (Review.objects.count(), Game.objects.count()) == (0, 1)


def test_not_for_a_player_who_has_left_while_the_others_play(ada, ben, cleo, api):
    lobby.resign((game := start_game(ada, ben, cleo)).seat_at(0), Via.API)
    assert api(ada).post(f"/api/v1/games/{game.pk}/review/").status_code == 409


@pytest.mark.full
def test_a_spectator_sees_a_public_games_review_and_cannot_ask(ada, ben, cleo, api, client):
    game = play_out(start_game(ada, ben, visibility="public"))
    url = f"{game.get_absolute_url()}review/"
    assert "players can ask for a review" in client.get(url).text
    assert browser_of(cleo).post(url).status_code == 403
    assert api(cleo).post(f"/api/v1/games/{game.pk}/review/").status_code == 403
    reviewed(game)
    assert "turns that mattered" in (text := client.get(url).text)
    assert "Play on" not in text


@pytest.mark.full
def test_a_private_games_review_stays_private(finished, cleo, api):
    reviewed(finished)
    assert browser_of(cleo).get(f"{finished.get_absolute_url()}review/").status_code == 404
    assert api(cleo).get(f"/api/v1/games/{finished.pk}/review/").status_code == 404


def test_a_game_without_a_move_has_a_review_that_says_so(game, client):
    lobby.resign(game.seat_at(0), Via.API)
    assert reviewed(game).accuracy == [None, None]
    assert "no move changed the chances" in client.get(f"{game.seat_at(0).link}review/").text


@pytest.mark.full
def test_a_move_played_on_a_timeout_is_not_held_against_its_player(ada, ben, time_machine):
    run_out(game := start_game(ada, ben, on_timeout="autoplay"), time_machine)
    review = reviewed(play_out(game))
    assert review.accuracy[0] == review.findings.accuracy(0, {0}) != review.findings.accuracy(0)


@pytest.mark.full
def test_a_dead_workers_review_is_taken_over_after_its_lease(finished, time_machine):
    reviews.ask(finished.seat_at(0))
    with (
        mock.patch("games.bots.child_process.run_in_subprocess", side_effect=SystemExit),
        pytest.raises(SystemExit),
    ):
        reviews.make_waiting()
    make_quickly()
    assert Review.objects.get().status == "waiting"
    time_machine.move_to(timezone.now() + reviews.ReviewQueue.lease)
    make_quickly()
    assert Review.objects.get().status == "ready"


@pytest.mark.full
def test_one_that_keeps_failing_says_so_and_can_be_asked_for_again(finished, client, time_machine):
    link = f"{finished.seat_at(0).link}review/"
    client.post(link)
    with mock.patch(
        "games.bots.child_process.run_in_subprocess",
        side_effect=subprocess.TimeoutExpired("engine", 1),
    ):
        for _ in range(Review.MOST_TRIES):
            reviews.make_waiting()
            time_machine.move_to(timezone.now() + reviews.ReviewQueue.lease)
    assert "The review failed" in client.get(link).text
    client.post(link)
    make_quickly()
    assert "turns that mattered" in client.get(link).text


def test_asking_is_limited(ada, ben, api, monkeypatch, time_machine):
    time_machine.move_to(0, tick=False)
    monkeypatch.setattr(reviews, "AN_HOUR_EACH", 1)
    games = [start_game(ada, ben), start_game(ada, ben)]
    for game in games:
        lobby.resign(game.seat_at(0), Via.API)
    answers = [api(ada).post(f"/api/v1/games/{game.pk}/review/") for game in [*games, games[0]]]
    assert [answer.status_code for answer in answers] == [202, 429, 200]


@pytest.mark.full
def test_a_profile_shows_the_trend_of_the_games_that_its_reader_may_see(ada, ben, client):
    found = [
        reviewed(play_out(start_game(*players, seed=seed, visibility=visibility))).accuracy
        for seed, (players, visibility) in enumerate(
            [((ada, ben), "private"), ((ben, ada), "public")]
        )
    ]
    assert browser_of(ada).get(ada.get_absolute_url()).context["accuracies"] == [
        found[0][0],
        found[1][1],
    ]
    assert client.get(ada.get_absolute_url()).context["accuracies"] == [found[1][1]]
    assert soup(browser_of(ada).get(ada.get_absolute_url())).select("#accuracy .chart")
    assert [game["accuracy"] for game in export(ada)["games"]] == [found[0][0], found[1][1]]
