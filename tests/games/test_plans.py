import pytest
from django.test import Client

from games import rules
from games.refusals import Conflict
from games.services import plans
from tests.games.rest import log
from tests.support.games import fresh, play, start_game
from tests.support.pages import browser_of, submit
from tests.support.positions import game_at

TAKE = "take white blue green"


@pytest.mark.parametrize(
    "text",
    [
        "buy 204 if it is still there, else take white blue red",
        "Buy 204; take white blue red.",
        "buy 204 or else take white blue red",
        "buy 204, take white blue red",
    ],
)
def test_a_plan_is_read_as_people_write_it(text):
    assert plans.read(text) == (["buy 204", "take white blue red"], None)
    assert plans.read(f"{text} unless someone nears 15")[1] == 12


def test_the_first_legal_choice_is_played_at_once_and_its_player_is_told(game, ada, ben, deliver):
    plans.make(game.seat_at(1), ["take red red", "take red black white"])
    play(game, "take red red")
    assert log(game)[1] == ("take white red black", "plan")
    assert {mail.to[0]: mail.subject[:9] for mail in deliver()} == {
        ada.email: "Your turn",
        ben.email: "Your plan",
    }


def test_if_no_choice_is_legal_the_turn_mail_says_so(game, deliver):
    plans.make(game.seat_at(1), ["buy 301"])
    game = play(game, TAKE)
    assert (game.to_move, game.seat_at(1).plan) == (1, [])
    assert "plan was not played" in deliver()[0].body


def test_a_chain_of_plans_ends_after_one_round(ada, ben, cleo):
    game = start_game(ada, ben, cleo)
    for seat in (1, 2):
        plans.make(game.seat_at(seat), [TAKE])
    assert play(game, TAKE).turn == 4
    assert play(game, "take red red").turn == 5


def test_a_plan_can_stop_when_someone_nears_fifteen(ada, ben, game):
    position = game.position()
    rich = position.hands[0]
    for card in [card for card in position.decks[2] if card.points == 4][:3]:
        rich = rich.with_card(card)
    game = game_at(position._replace(hands=position.hands_with(0, rich)), ada, ben)
    plans.make(game.seat_at(1), [TAKE], plans.NEAR_THE_END)
    assert play(game, TAKE).to_move == 1


def test_a_plan_made_by_page_is_secret_and_can_be_cancelled(game, ada, api):
    link = game.seat_at(1).link
    assert "reserve deck 3" in submit(Client(), f"{link}plan/", plan="reserve deck 3")
    seen = (
        browser_of(ada).get(game.get_absolute_url()).text
        + api(ada).get(f"/api/v1/games/{game.pk}/").text
    )
    assert "reserve deck 3" not in seen
    assert Client().post(f"{link}plan/", {"plan": "dance"}).status_code == 400
    submit(Client(), f"{link}plan/", cancel="")
    assert play(game, TAKE).to_move == 1


def test_there_is_no_planning_on_ones_own_turn(game):
    with pytest.raises(Conflict):
        plans.make(game.seat_at(0), [TAKE])


def test_a_forced_pass_plays_itself(ada, ben, game):
    position = game.position()
    stuck = position.hands[1]
    for card in position.decks[2][:3]:
        stuck = stuck.with_reserved(card, secret=True)
    position = position._replace(hands=position.hands_with(1, stuck), bank=(1, 0, 0, 0, 0, 5))
    game = play(game_at(position, ada, ben), "take white")
    assert log(game) == [
        ("take white", "api"),
        (rules.write_move(rules.Move(rules.Pass())), "forced"),
    ]
    assert fresh(game).to_move == 0
