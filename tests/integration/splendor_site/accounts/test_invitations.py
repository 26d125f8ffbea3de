import pytest
from django.test import Client

from games.models import Game
from splendor_site.accounts.models import Invitation
from splendor_site.accounts.services import people
from tests.support.sign_in import link_in, who

GUEST = "new@example.org"


@pytest.fixture
def client():
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def invite(ada, deliver):
    """Ada invites an address from the page, and this returns the link that it is mailed."""

    def run(email=GUEST):
        host = Client()
        host.force_login(ada)
        form = {"opponents": email, "turn_seconds": 86400, "on_timeout": "forfeit"}
        assert host.post("/games/new/", form, follow=True).status_code == 200
        [mail] = deliver()
        assert mail.to == [email]
        return link_in(mail)

    return run


def test_opening_an_invitation_accepts_nothing(client, invite):
    link = invite()
    assert "Ada" in client.get(f"{link}?accept=").text
    assert client.head(link).status_code == 200
    assert Game.objects.get().is_waiting
    assert people.owner_of(GUEST) is None


def test_accepting_seats_a_newcomer_without_signing_them_in(client, invite):
    response = client.post(invite(), {"name": "Nia\u202e\n Lee", "time_zone": "Europe/Paris"})
    guest = people.owner_of(GUEST)
    assert (guest.name, str(guest.zone), guest.time_zone) == ("Nia Lee", "Europe/Paris", "")
    assert guest.seats.get().link.endswith(response["Location"])
    assert Game.objects.get().is_active
    assert who(client) is None


def test_accepting_cannot_rename_an_account_or_set_a_false_zone(client, invite, ben):
    client.post(invite(ben.email), {"name": "Eve", "time_zone": "../nowhere"})
    player = ben.seats.get().player
    assert (player.name, player.time_zone) == ("Ben", "")


def test_a_used_invitation_does_not_give_out_the_seats_link(client, invite):
    link = invite()
    client.post(link)
    token = people.owner_of(GUEST).seats.get().token
    for response in (client.get(link), client.post(link), client.post(link, {"decline": ""})):
        assert response.status_code == 200
        assert token not in response.text
    assert Game.objects.get().is_active


def test_declining_calls_the_game_off_and_makes_no_account(client, invite):
    assert "declined" in client.post(invite(), {"decline": ""}, follow=True).text
    assert Game.objects.get().status == "cancelled"
    assert people.owner_of(GUEST) is None


def test_an_expired_invitation_says_so(client, invite, time_machine):
    link = invite()
    time_machine.move_to(Invitation.objects.get().expires_at)
    assert "expired" in client.post(link).text
    assert people.owner_of(GUEST) is None


def test_a_signed_in_guest_is_led_from_the_game_to_the_invitation(client, invite, ben):
    link = invite(ben.email)
    client.force_login(ben)
    assert link.endswith(client.get(Game.objects.get().get_absolute_url())["Location"])
    assert "Ada" in client.get("/").text
