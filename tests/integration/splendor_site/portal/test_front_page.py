import re

import pytest
from django.test import Client

from games import rules, selectors
from games.lobby import services as lobby
from games.models import Terms, Via
from splendor_site.accounts.models import Invitation
from splendor_site.portal.guides import GUIDES
from tests.support.games import start_game
from tests.support.ladders import ladder_with_a_result
from tests.support.page_reader import page_for, visit
from tournaments.models import Member
from tournaments.services.people import leagues


def won_by(winner, loser, **terms):
    game = start_game(winner, loser, **terms)
    lobby.resign(game.seat_at(1), Via.PAGE)
    return game


def test_the_front_page_says_what_this_is_and_how_to_get_in(db):
    page = page_for(None, "/")
    assert "by email" in page.text(".hero")
    assert "for invited players" in page.text()
    assert page.follow("How to play").text("h1") == "How to play"


def test_the_front_page_of_a_site_with_one_public_club_is_that_clubs(ada, ben):
    league = ladder_with_a_result(ada, ben, "Secret season").league
    leagues.configure(league, by=ada, name="Gem Club")
    assert "Gem Club" not in page_for(None, "/").html
    leagues.configure(league, by=ada, public=True)
    page = page_for(None, "/")
    assert (page.path, page.text("h1")) == ("/", "Gem Club")
    assert "Secret season" not in page.html
    assert all(map(page.offers, ["Sign in", "Help", "Daily puzzle"]))
    board = page.submit("Try it against a bot")
    assert visit(page.client, "/").links("#practice") == [board.path]
    assert not page_for(None, league).offers("Try it against a bot")
    assert page_for(ada, "/").text("h1") == "Hello, Ada"
    leagues.create(ben, "Another")
    assert "Gem Club" not in page_for(None, "/").html


def test_the_dashboard_lists_turns_by_deadline_then_invitations_other_games_and_leagues(ada, ben):
    ladder = ladder_with_a_result(ben, ada)
    waiting, relaxed = start_game(ben, ada), start_game(ada, ben)
    urgent = start_game(ada, ben, turn_seconds=3600)
    lobby.propose(ben, [ben.email, ada.email], Terms())
    listed = [urgent, relaxed, Invitation.objects.get(), waiting, ladder]
    expected = [each.get_absolute_url() for each in listed]
    assert [link for link in page_for(ada, "/").links() if link in expected] == expected


def test_an_empty_dashboard_says_what_happens_next(ada):
    page = page_for(ada, "/")
    assert "No game is waiting for your move" in page.text()
    assert page.offers("New game")


def test_a_players_page_has_results_and_head_to_head_records(ada, ben, cleo):
    games = [won_by(ada, ben), won_by(ada, ben), won_by(ben, ada), won_by(cleo, ada)]
    start_game(ada, ben)
    page = page_for(ada, "/").follow("Your results")
    assert page.texts("tbody td") == ["Ben", "2", "0", "1", "Cleo", "0", "0", "1"]
    assert page.links(".rows") == [game.get_absolute_url() for game in reversed(games)]


def test_a_players_page_has_their_rating_over_time_and_counts_a_league_game_once(ada, ben):
    ladder_with_a_result(ada, ben)
    page = page_for(ben, ada)
    rating = round(Member.objects.get(user=ada).rating)
    assert page.text(".chart .unseen") == f"1500 {rating}"
    assert page.texts("tbody td") == ["Ben", *("100" if rating > 1500 else "001")]


def test_a_player_is_hidden_from_those_who_share_nothing_with_them(ada, ben, cleo, staff):
    ladder_with_a_result(ada, ben)
    assert page_for(None, ada).path == page_for(None, "/players/0/").path == "/sign-in/"
    assert page_for(cleo, ada).status == page_for(cleo, "/players/0/").status == 404
    assert page_for(staff, ada).text("h1") == "Ada"


def test_a_players_page_shows_only_the_games_that_the_viewer_may_see(ada, ben, cleo):
    ladder_with_a_result(ada, ben)
    won_by(ada, ben)
    public = won_by(ada, cleo, visibility="public")
    for viewer in (None, cleo):
        page = page_for(viewer, ada)
        assert page.links(".rows") == [public.get_absolute_url()]
        assert not re.search("Ben|Club|@", page.text())


@pytest.mark.parametrize("name", GUIDES)
def test_each_guide_opens_without_an_account_and_every_piece_in_it_is_real(db, name):
    page = page_for(None, f"/help/{name}/")
    assert page.text("h1") == page.text(".tabs [aria-current]") == GUIDES[name]
    assert all(int(number) in rules.CARDS for number in page.texts(".card small"))
    assert all(number in rules.NOBLES for number in page.texts(".noble small"))


def test_the_moves_in_how_to_play_can_be_read(db):
    moves = page_for(None, "/help/").texts(".choices code")
    assert [rules.write_move(rules.read_move(move)) for move in moves] == moves != []


def test_the_table_of_cards_has_every_card_and_noble(db):
    page = page_for(None, "/help/cards/")
    assert page.texts("tbody th") == [str(number) for number in rules.CARDS]
    assert page.texts("tbody tr:last-child td") == ["black", "5", "", "", "", "7", "3"]
    assert page.texts(".noble small") == list(rules.NOBLES)


@pytest.mark.parametrize("url", ["/nowhere/", "/help/base/", "/play/1-cut/"])
def test_the_404_page_says_what_to_try(db, url):
    page = page_for(None, url)
    assert page.status == 404
    assert "latest email" in page.text()


def test_the_403_page_says_what_to_try(ada, ben, cleo):
    game = start_game(ada, ben, visibility="public")
    page = page_for(cleo, f"{game.get_absolute_url()}resign/")
    assert page.status == 403
    assert "sign in with that email address" in page.text()


def test_the_500_page_apologises_and_gives_no_detail(db, monkeypatch):
    def broken():
        raise RuntimeError("A detail")

    monkeypatch.setattr(selectors, "public_games", broken)
    response = Client(raise_request_exception=False).get("/games/")
    assert response.status_code == 500
    assert "Something broke on our side" in response.text
    assert "A detail" not in response.text
