import pytest
from bs4 import BeautifulSoup
from django.test import Client

from games import rules
from games.lobby import services as lobby
from games.models import Seat
from games.plans import read
from games.plans import services as plans
from splendor_site.core.errors import Conflict
from tests.support.games import fresh, play, start_game
from tests.support.pages import browser_of, submit
from tests.support.positions import game_at, owning
from tests.support.rest import log, problem, url
from tests.support.tables import table, tokens

TAKE = "take white blue green"


def plan(game, seat, text):
    return plans.make(game.seat_at(seat), read(text))


def buttons(page):
    found = BeautifulSoup(page, "html.parser").select("#dock button[value]")
    return {button["id"]: button["value"] for button in found}


def test_the_first_legal_choice_is_played_at_once_and_costs_no_mail(game, ada, deliver):
    plan(game, 1, "take red red else take red black white")
    play(game, "take red red")
    assert log(game)[1] == ("take white red black", "plan")
    assert [mail.to for mail in deliver()] == [[ada.email]]


def test_the_next_mail_tells_all_that_the_plans_did(ada, ben, deliver):
    game = game_at(table(bank=tokens(7, 7, 7, 7, 7, 5)), ada, ben)
    steps = "reserve deck 1 then reserve deck 2 then reserve deck 3 then take red red"
    plan(game, 1, f"{steps} then take blue blue")
    for move in ["take white white", "take green green"] * 2:
        game = play(game, move)
    play(play(game, "reserve deck 1"), "reserve deck 1")
    [mail] = deliver()
    assert (mail.to, mail.body.count("(Planned move.)")) == ([ben.email], 5)


def test_a_turn_that_is_handed_back_says_why_until_it_is_played(ada, ben, deliver, api):
    game = game_at(table(), ada, ben)
    plan(game, 1, "save for 204")
    game = play(game, "reserve 204")
    why = "Card 204 is no longer available."
    assert (game.to_move, game.seat_at(1).plan) == (1, [])
    assert why in deliver()[0].body
    assert why in Client().get(game.seat_at(1).link).text
    assert why in api(ben).get(url(game, "seat")).json()["plan_note"]
    assert why not in browser_of(ada).get(game.get_absolute_url()).text
    assert play(game, TAKE).seat_at(1).plan_note == ""


def test_plans_on_all_sides_play_on_until_one_runs_out(ada, ben, cleo):
    game = start_game(ada, ben, cleo)
    for seat in (1, 2):
        plan(game, seat, TAKE)
    assert play(game, TAKE).turn == 4
    assert play(game, "take red red").turn == 5


def test_a_long_plan_stops_when_someone_nears_fifteen(ada, ben):
    game = game_at(table(owning(302, 303, 306)), ada, ben)
    plan(game, 1, f"{TAKE} then take red red")
    game = play(game, TAKE)
    assert (game.to_move, "12 prestige" in str(game.seat_at(1).plan_note)) == (1, True)


def test_a_league_can_limit_plans_to_one_turn(ada, ben, api):
    game = start_game(ada, ben, long_plans=False)
    for text in ("take red red then take blue blue", f"save for {game.position().market[0][0].id}"):
        assert problem(api(ben).put(url(game, "plan"), {"text": text}))[0] == 422
    assert plan(game, 1, f"buy 301 else {TAKE}").plan == [["buy 301", TAKE]]


def test_a_limit_that_is_set_later_ends_a_plan_after_its_next_turn(game):
    plan(game, 1, "take red red then take blue blue")
    game.terms.long_plans = False
    game.terms.save()
    assert play(play(game, TAKE), TAKE).to_move == 1


def test_a_plan_is_made_by_rest(ada, ben, api):
    game, client = game_at(table(), ada, ben), api(ben)
    made = client.put(url(game, "plan"), {"text": "take red red then buy 204"}).json()
    assert (made["plan"], made["plan_later"]) == (["take red red"], [["buy 204"]])
    for body in ({"text": "take gold"}, {"choices": ["take gold"]}, {"text": "dance"}):
        assert problem(client.put(url(game, "plan"), body))[0] == 422
    for body in ({}, {"text": TAKE, "choices": [TAKE]}):
        assert problem(client.put(url(game, "plan"), body)) == (400, "invalid")
    assert fresh(game).seat_at(1).plan == [["take red red"], ["buy 204"]]


def test_a_plan_stored_by_an_earlier_release_is_played(game):
    Seat.objects.filter(pk=game.seat_at(1).pk).update(plan=[["take gold", TAKE]])
    assert log(play(game, "take red red"))[1] == (TAKE, "plan")


def test_each_tapped_step_is_chosen_on_the_table_that_the_last_one_leaves(ada, ben):
    link = game_at(table(), ada, ben).seat_at(1).link
    assert buttons(Client().get(f"{link}?card=101").text)["save-for"] == "save for 101"
    submit(Client(), f"{link}plan/", turn=2, plan="take red red then take black blue green")
    offered = buttons(Client().get(f"{link}?card=101").text)
    assert offered["add-to-plan"] == "take red red then take blue green black then buy 101"
    offered = buttons(Client().get(f"{link}?card=101&reserve=1&otherwise=1").text)
    assert offered["add-to-plan"].endswith("black else reserve 101")


def test_a_plan_from_a_page_is_played_if_its_turn_has_come_and_refused_if_it_has_gone(game):
    link = game.seat_at(1).link
    play(game, TAKE)
    submit(Client(), f"{link}plan/", turn=2, plan="take red red")
    assert log(game)[1] == ("take red red", "plan")
    assert "plan was not saved" in submit(Client(), f"{link}plan/", turn=2, plan="take black black")
    assert fresh(game).seat_at(1).plan == []


def test_a_plan_made_by_page_is_secret_and_can_be_cancelled(game, ada, api):
    link = game.seat_at(1).link
    assert "reserve deck 3" in submit(Client(), f"{link}plan/", plan="reserve deck 3")
    seen = browser_of(ada).get(game.get_absolute_url()).text + api(ada).get(url(game)).text
    assert "reserve deck 3" not in seen
    assert Client().post(f"{link}plan/", {"plan": "dance"}).status_code == 400
    submit(Client(), f"{link}plan/", cancel="")
    assert play(game, TAKE).to_move == 1


def test_there_is_no_planning_on_ones_own_turn_or_after_leaving(ada, ben, cleo):
    game = start_game(ada, ben, cleo)
    lobby.resign(game.seat_at(2), "page")
    for seat in (0, 2):
        with pytest.raises(Conflict):
            plan(game, seat, TAKE)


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


@pytest.mark.parametrize(
    ("text", "asked", "stored"),
    [
        (f"{TAKE} then take red red", 15, 12),
        ("save for 101", 9, 9),
        (f"{TAKE} unless someone nears 15", 15, 12),
        (TAKE, 15, 15),
    ],
)
def test_stop_at_can_only_lower_a_plans_limit(ada, ben, api, text, asked, stored):
    game = game_at(table(), ada, ben)
    api(ben).put(url(game, "plan"), {"text": text, "stop_at": asked})
    assert fresh(game).seat_at(1).plan_stops_at == stored


def test_a_long_plan_that_was_stored_with_a_higher_limit_stops_at_12(ada, ben):
    game = game_at(table(owning(302, 303, 306)), ada, ben)
    plan(game, 1, f"{TAKE} then take red red")
    game.seats.update(plan_stops_at=15)
    assert "12 prestige" in str(play(game, TAKE).seat_at(1).plan_note)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    ("card", "held", "why"),
    [(203, tokens(), "the bank has too few gems"), (201, tokens(4, 4), "over ten tokens")],
)
def test_the_preview_says_when_saving_cannot_reach_the_card(ada, ben, seat, card, held, why):
    link = game_at(table(rules.Hand(held), rules.Hand(held)), ada, ben).seat_at(seat).link
    shown = Client().get(f"{link}?card={card}").text
    assert (why in shown, "until the card is bought" in shown) == (True, False)


def test_the_preview_names_no_obstacle_for_a_card_in_reach(ada, ben):
    shown = Client().get(f"{game_at(table(), ada, ben).seat_at(0).link}?card=101").text
    assert ("cannot reach" in shown, "until the card is bought" in shown) == (False, True)
