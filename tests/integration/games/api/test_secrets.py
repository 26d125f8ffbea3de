"""Whatever a viewer is shown must stay the same when only the secrets are changed."""

import hashlib
import json
import re

import pytest
from django.contrib import admin
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games import rules
from games.models import Event, Game
from splendor_site.accounts.services import api_tokens, tickets
from splendor_site.mail.outbox.models import Message
from tests.support.games import fresh, play, play_out
from tests.support.rest import TAKE, problem, send, url


@pytest.fixture
def game(game, time_machine):
    """Ada holds the top card of deck 2, and Ben is on turn."""
    time_machine.move_to(timezone.now(), tick=False)
    return play(game, "reserve deck 2")


def change_secrets(game):
    """Reverse all that was dealt face down, Ada's card included, and take another salt."""
    decks = {level: ids[:4] + ids[:3:-1] for level, ids in game.stored_deal["decks"].items()}
    deal = rules.Deal.from_json({**game.stored_deal, "decks": decks}, 2)
    position = rules.replay(deal, 2, game.log.values_list("move", flat=True))
    Game.objects.filter(pk=game.pk).update(
        stored_deal=deal.to_json(), stored_position=position.to_json(), salt="0" * 40
    )


def is_blind(game, look):
    before = look()
    change_secrets(game)
    return look() == before


def held_card(game):
    return game.stored_deal["decks"]["2"][4]


def page(client, path):
    response = client.get(path)
    assert response.status_code == 200, path
    return unstamped(response.text)


def unstamped(text):
    return re.sub(r'\b[A-Za-z0-9]{64}\b|"form_stamp" value="\w+"', "RANDOM", text)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def test_only_its_holder_sees_a_card_reserved_from_a_deck(api, game, ada, ben, staff):
    def reserved(user):
        return api(user).get(url(game)).json()["seats"][0]["reserved"]

    assert reserved(ada) == [{"id": held_card(game), "level": 2}]
    assert reserved(ben) == reserved(staff) == [{"id": None, "level": 2}]


def test_json_tells_opponents_and_staff_nothing(api, game, ben, staff):
    paths = [url(game, route) for route in ("", "moves", "legal-moves", "record")]
    paths += ["/api/v1/games/", "/api/v1/me/turns/"]

    def look():
        responses = [api(user).get(path) for user in (ben, staff) for path in paths]
        return [(response.content, response.get("ETag")) for response in responses]

    assert is_blind(game, look)


def test_pages_tell_opponents_and_staff_nothing(client, game, ben, staff):
    link, board = game.seat_at(1).link, game.get_absolute_url()
    queries = ["", f"?card={held_card(game)}", "?deck=2", "?deck=1"]
    visits = [(client, link + query) for query in queries]
    visits += [(signed_in(user), path) for user in (ben, staff) for path in (board, "/")]
    assert is_blind(game, lambda: [page(*visit) for visit in visits])


def test_the_holders_own_page_does_show_the_card(client, game):
    assert not is_blind(game, lambda: page(client, game.seat_at(0).link))


def test_mail_tells_the_opponent_nothing(game, deliver):
    def look():
        Message.objects.update(state=Message.State.PENDING, due_at=timezone.now())
        [mail] = deliver()
        return mail.subject, mail.body, mail.alternatives

    assert is_blind(game, look)


def test_a_refusal_reads_the_same_for_a_card_in_a_deck_and_in_a_hand(api, client, game, ben):
    moves = [f"{action} {held_card(game)}" for action in ("buy", "reserve")]

    def look():
        by_rest = [send(api(ben), game, 2, move) for move in moves]
        assert {problem(response) for response in by_rest} == {(422, "illegal_move")}
        by_page = [client.post(game.seat_at(1).link, {"turn": 2, "move": move}) for move in moves]
        return [unstamped(response.text) for response in by_rest + by_page]

    assert is_blind(game, look)


def test_the_log_and_events_do_not_name_the_card(game):
    entry = game.log.values("move", "effects", "revealed").get()
    assert str(held_card(game)) not in json.dumps([entry, [e.data for e in Event.objects.all()]])


@pytest.mark.full
def test_admin_pages_show_no_secret(game, ada, staff, deliver):
    deliver()
    client, paths = signed_in(staff), ["/admin/"]
    for model in admin.site._registry:
        route = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        paths.append(reverse(f"{route}_changelist"))
        paths += [reverse(f"{route}_change", args=[row.pk]) for row in model.objects.all()]
    ticket = tickets.request_sign_in(ada.email)
    secrets = [game.salt, ticket.code, ticket.token, api_tokens.issue(ada, "test")]
    secrets += [text for seat in game.seats.all() for text in (seat.secret, seat.token)]
    shown = "".join(page(client, path) for path in paths)
    assert [secret for secret in secrets if secret in shown] == []
    assert is_blind(game, lambda: [page(client, path) for path in paths])


@pytest.mark.parametrize(
    "lookup", ["salt__startswith", "stored_deal__decks__1__4", "seats__secret"]
)
def test_admin_lists_cannot_be_filtered_by_a_secret(game, staff, lookup):
    assert signed_in(staff).get("/admin/games/game/", {lookup: "1"}).status_code == 400


def test_the_hash_is_shown_from_the_start_and_the_salt_proves_it_after_the_end(api, game, ben):
    early = api(ben).get(url(game)).json()
    assert early["salt"] is None
    play_out(play(game, TAKE))
    late, record = (api(ben).get(url(game, route)).json() for route in ("", "record"))
    deal = {"decks": record["decks"], "nobles": record["nobles"]}
    text = late["salt"] + json.dumps(deal, separators=(",", ":"), sort_keys=True)
    assert hashlib.sha256(text.encode()).hexdigest() == early["deal_hash"] == late["deal_hash"]


def test_the_page_shows_the_hash_but_keeps_the_salt_and_record_until_the_end(client, game):
    link = game.seat_at(0).link
    assert game.deal_hash in client.get(link).text
    assert game.salt not in client.get(link).text
    assert client.get(f"{link}record/").status_code == 404
    play_out(fresh(game))
    assert game.salt in client.get(link).text
    assert client.get(f"{link}record/").json()["salt"] == game.salt
