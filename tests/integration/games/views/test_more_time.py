from datetime import timedelta

from django.utils import timezone

from games.clocks import pauses
from games.lobby import services as lobby
from games.models import Via
from tests.support.games import fresh, play, start_game
from tests.support.page_reader import by_link, mail_to

TAKE, GIVE = "take white blue red", "Give them another day"


def test_whoever_gets_another_day_is_told_by_mail_and_on_the_board(game, ada, deliver):
    deliver()
    assert "You gave Ada more time." in by_link(game, 1).submit(GIVE).text()
    [mail] = deliver()
    assert mail.to == [ada.email]
    assert "Ben gave you more time. This turn now has 1 day extra." in mail.body
    assert f"Due {fresh(game).turn_due:%A %-d %B}" in mail.body
    assert by_link(game, 0).text("#extra-time") == "Extra time for this turn: 1 day."
    assert by_link(play(game, TAKE), 0).text("#extra-time") == ""


def test_a_stale_page_gives_the_next_player_nothing(ada, ben, cleo, deliver):
    game = start_game(ada, ben, cleo)
    stale = by_link(game, 2)
    deadline = play(game, TAKE).deadline
    deliver()
    refused = stale.submit(GIVE)
    assert refused.text(".notice") == "That turn is over, so nobody was given more time."
    assert (fresh(game).deadline, deliver()) == (deadline, [])
    assert "You gave Ben more time." in refused.submit(GIVE).text()


def test_after_the_end_or_ones_own_leaving_no_time_is_given(ada, ben, cleo):
    game = start_game(ada, ben, cleo)
    bens, cleos = by_link(game, 1), by_link(game, 2)
    lobby.resign(game.seat_at(2), Via.API)
    assert "Only a waiting opponent" in cleos.submit(GIVE).text(".notice")
    lobby.resign(game.seat_at(0), Via.API)
    assert "No clock is running" in bens.submit(GIVE).text(".notice")


def test_rest_can_name_the_turn(game, ben, api):
    url = f"/api/v1/games/{game.pk}/more-time/"
    refused = api(ben).post(url, {"seconds": 60, "turn": 2})
    assert (refused.status_code, refused.json()["code"]) == (409, "stale_turn")
    assert api(ben).post(url, {"seconds": 60, "turn": 1}).status_code == 200


def test_many_gifts_cost_one_mail_an_hour_and_none_once_the_move_is_made(
    game, ada, deliver, time_machine
):
    def give_twice():
        for _ in range(2):
            by_link(game, 1).submit(GIVE)

    def in_an_hour():
        time_machine.move_to(timezone.now() + timedelta(minutes=61))
        return mail_to(deliver(), ada.email)

    deliver()
    give_twice()
    assert len(deliver()) == 1
    give_twice()
    assert deliver() == []
    [mail] = in_an_hour()
    assert "4 days extra" in mail.body
    give_twice()
    play(game, TAKE)
    assert in_an_hour() == []


def test_an_organizers_extension_is_told_too(game, deliver):
    deliver()
    pauses.extend(game.pk, 3 * 3600)
    [mail] = deliver()
    assert "An organizer gave you more time. This turn now has 3 hours extra" in mail.body
