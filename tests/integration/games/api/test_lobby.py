"""Making a game by REST, answering its invitations, and resigning."""

import pytest

from games.clocks import timeouts
from games.models import Game
from splendor_site.accounts.models import Invitation
from splendor_site.accounts.services import people
from tests.support.games import fresh, start_game
from tests.support.rest import create, problem, url


@pytest.fixture
def proposed(api, ada, ben):
    return create(api(ada), ada, ben).json()["id"]


def test_a_proposed_game_waits_with_nobody_else_seated_and_no_cards_shown(api, ada, ben):
    response = create(api(ada), ada, ben, "new@example.org")
    body = response.json()
    assert (response.status_code, body["status"], body["you"]) == (201, "waiting", 0)
    assert (body["to_move"], body["deadline"], body["nobles"]) == (None, None, [])
    assert body["market"]["1"] == [None] * 4
    assert [seat["name"] for seat in body["seats"]] == ["Ada", "Player 2", "Player 3"]
    assert not ben.seats.exists()
    assert people.owner_of("new@example.org") is None


def test_the_game_starts_when_the_last_guest_accepts(api, ada, ben, cleo):
    game = create(api(ada), ada, ben, cleo).json()["id"]
    assert api(ben).post(url(game, "accept")).json()["status"] == "waiting"
    response = api(cleo).post(url(game, "accept"))
    body = response.json()
    assert (response.status_code, body["status"], body["to_move"]) == (200, "active", 0)
    assert body["seats"][body["you"]]["name"] == "Cleo"
    assert sorted(seat["name"] for seat in body["seats"]) == ["Ada", "Ben", "Cleo"]


def test_a_guest_finds_the_invitation_until_it_is_answered(api, proposed, ben):
    def invitations():
        return [each["id"] for each in api(ben).get("/api/v1/me/invitations/").json()["results"]]

    assert invitations() == [proposed]
    api(ben).post(url(proposed, "accept"))
    assert invitations() == []


@pytest.mark.parametrize(
    ("answer", "other", "status"),
    [("accept", "decline", "active"), ("decline", "accept", "cancelled")],
)
def test_an_answer_can_be_repeated_but_not_changed(api, proposed, ben, answer, other, status):
    for _ in range(2):
        response = api(ben).post(url(proposed, answer))
        assert (response.status_code, response.json()["status"]) == (200, status)
    assert problem(api(ben).post(url(proposed, other))) == (409, "invitation_closed")


@pytest.mark.parametrize("route", ["accept", "decline", "resign"])
def test_outsiders_cannot_answer_or_resign(api, proposed, cleo, staff, route):
    assert api(cleo).post(url(proposed, route)).status_code == 404
    assert api(staff).post(url(proposed, route)).status_code == 403
    assert fresh(proposed).is_waiting


def test_the_host_can_call_off_a_waiting_game(api, proposed, ada, ben):
    assert api(ada).post(url(proposed, "resign")).json()["status"] == "cancelled"
    assert problem(api(ben).post(url(proposed, "accept"))) == (409, "invitation_closed")
    assert api(ada).get(url(proposed, "record")).status_code == 409


def test_an_unanswered_game_lapses(api, proposed, ben, time_machine):
    time_machine.move_to(Invitation.objects.get().expires_at)
    assert problem(api(ben).post(url(proposed, "accept"))) == (409, "invitation_closed")
    timeouts.sweep()
    assert fresh(proposed).status == "cancelled"


def test_resigning_a_game_of_two_loses_it(api, game, ada):
    response = api(ada).post(url(game, "resign"))
    result = response.json()["result"]
    assert (response.status_code, result["winners"], result["places"]) == (200, [1], [2, 1])
    assert problem(api(ada).post(url(game, "resign"))) == (409, "game_over")


def test_resigning_out_of_turn_keeps_the_turn_and_its_deadline(api, ada, ben, cleo):
    game = start_game(ada, ben, cleo)
    for _ in range(2):
        body = api(ben).post(url(game, "resign")).json()
        assert (body["turn"], body["to_move"], body["seats"][1]["left"]) == (1, 0, True)
    assert (fresh(game).deadline, game.log.count()) == (game.deadline, 1)


def test_staff_start_a_game_at_once_in_the_order_given(api, staff, ben, game):
    response = create(api(staff), " New@Example.org", ben, start=True, deal=game.stored_deal)
    body = response.json()
    assert (response.status_code, body["status"], body["custom_deal"]) == (201, "active", True)
    made = fresh(body["id"])
    assert [seat.player.email for seat in made.seats.all()] == ["new@example.org", ben.email]
    assert made.stored_deal == game.stored_deal


def test_each_game_has_a_shuffle_and_a_salt_of_its_own(api, staff, ada, ben):
    one, two = (fresh(create(api(staff), ada, ben, start=True).json()["id"]) for _ in range(2))
    assert one.stored_deal != two.stored_deal
    assert one.salt != two.salt
    assert not one.custom_deal


@pytest.mark.parametrize("field", [{"start": True}, {"deal": {}}, {"deal": "nonsense"}])
def test_staff_fields_are_403_for_anyone_else(api, ada, ben, field):
    assert problem(create(api(ada), ada, ben, **field)) == (403, "staff_only")
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("seconds", "for_player", "for_staff"),
    [(0, 400, 400), (1, 400, 201), (3599, 400, 201), (3600, 201, 201), (10**12, 400, 400)],
)
def test_a_turn_lasts_an_hour_or_for_staff_a_second(
    api, ada, ben, staff, seconds, for_player, for_staff
):
    assert create(api(ada), ada, ben, turn_seconds=seconds).status_code == for_player
    assert create(api(staff), ada, ben, turn_seconds=seconds).status_code == for_staff


@pytest.mark.parametrize("names", ["", "ada", "ada ADA", "ben cleo", "ada ben cleo dan eve"])
def test_a_table_is_two_to_four_different_people_with_the_caller_among_them(api, ada, names):
    emails = [f"{name}@example.org" for name in names.split()]
    assert problem(create(api(ada), *emails)) == (400, "invalid")


def test_a_refused_start_makes_no_accounts(api, staff):
    assert create(api(staff), "new@example.org", "new@example.org", start=True).status_code == 400
    assert people.owner_of("new@example.org") is None
