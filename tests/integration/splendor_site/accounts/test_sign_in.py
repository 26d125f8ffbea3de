import pytest
from django.test import Client

from games.lobby import services as lobby
from games.models import Terms
from splendor_site.accounts.models import Ticket
from splendor_site.accounts.services import people, tickets
from tests.support.sign_in import code_in, link_in, who

pytestmark = pytest.mark.django_db
STRANGER = "new@example.org"


def ask(client, email, **fields):
    return client.post("/sign-in/", {"email": email, **fields}, follow=True)


def type_code(client, code):
    return client.post("/sign-in/code/", {"code": code})


def test_the_mailed_code_signs_in_however_it_is_spaced(client, ada, deliver):
    ask(client, " ADA@example.org ")
    [mail] = deliver()
    code = code_in(mail)
    assert type_code(client, f" {code[:4]} {code[4:]}")["Location"] == "/"
    assert who(client) == ada.email
    assert not ada.has_usable_password()


def test_the_mailed_link_works_once_in_any_browser_and_only_on_post(client, ada, deliver):
    ask(client, ada.email)
    [mail], phone = deliver(), Client()
    assert phone.get(link_in(mail)).status_code == phone.head(link_in(mail)).status_code == 200
    assert who(phone) is None
    phone.post(link_in(mail))
    assert who(phone) == ada.email
    assert client.post(link_in(mail)).status_code == 410
    type_code(client, code_in(mail))
    assert who(client) is None


def test_a_code_is_useless_in_another_browser(client, ada, deliver):
    ask(Client(), ada.email)
    assert type_code(client, code_in(deliver()[0]))["Location"] == "/sign-in/"
    assert who(client) is None


def test_the_code_and_the_link_expire(client, ada, deliver, time_machine):
    ask(client, ada.email)
    [mail] = deliver()
    time_machine.move_to(Ticket.objects.get().expires_at)
    type_code(client, code_in(mail))
    assert client.post(link_in(mail)).status_code == 410
    assert who(client) is None


def test_an_expired_code_is_not_mailed(client, ada, deliver, time_machine):
    ask(client, ada.email)
    time_machine.move_to(Ticket.objects.get().expires_at)
    assert deliver() == []


def test_five_wrong_guesses_spend_the_code_but_not_the_link(client, ada, deliver):
    ask(client, ada.email)
    [mail] = deliver()
    for guess in ["1", "x", "１２３４５６７８", "é", "0" * 9]:
        assert type_code(client, guess).status_code == 200
    assert "Too many" in type_code(client, code_in(mail)).text
    assert who(client) is None
    client.post(link_in(mail))
    assert who(client) == ada.email


def test_an_address_gets_five_codes_an_hour(client, ada, deliver, time_machine):
    for _ in range(7):
        ask(Client(), ada.email)
    assert len(deliver()) == 5
    time_machine.move_to(Ticket.objects.latest("pk").expires_at)
    ask(client, ada.email)
    assert len(deliver()) == 1


def test_a_stranger_gets_the_same_page_but_no_mail_and_no_account(client, deliver):
    assert ask(client, STRANGER).redirect_chain == [("/sign-in/code/", 302)]
    assert deliver() == []
    type_code(client, Ticket.objects.get().code)
    assert who(client) is None
    assert people.owner_of(STRANGER) is None


@pytest.mark.parametrize("why", ["open site", "invited"])
def test_a_welcome_newcomer_gets_an_account_on_signing_in(client, ada, deliver, settings, why):
    if why == "invited":
        lobby.propose(ada, [ada.email, STRANGER], Terms())
        deliver()
    else:
        settings.SIGN_UP = "open"
    ask(client, STRANGER)
    assert people.owner_of(STRANGER) is None
    type_code(client, code_in(deliver()[0]))
    assert who(client) == STRANGER


@pytest.mark.parametrize("vouched", [False, True])
def test_a_switched_off_account_is_refused(client, ada, vouched):
    link = tickets.issue(ada.email, vouched=vouched).link
    ada.is_active = False
    ada.save()
    assert client.post(link).status_code == 200
    assert "_auth_user_id" not in client.session


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/games/new/", "/games/new/"),
        ("https://elsewhere.example/", "/"),
        ("//elsewhere.example/", "/"),
        ("/\\elsewhere.example", "/"),
        ("/\0", "/"),
    ],
)
def test_signing_in_leads_on_only_within_the_site(client, ada, deliver, wanted, reached):
    ask(client, ada.email, next=wanted)
    assert client.post(link_in(deliver()[0]))["Location"] == reached


@pytest.mark.parametrize("email", ["", "ada", "a\0@example.org", "a@example.org\nb@example.org"])
def test_a_malformed_address_is_asked_for_again(client, email):
    assert ask(client, email).redirect_chain == []
    assert not Ticket.objects.exists()


def test_signing_out_takes_a_post(client, ada):
    client.force_login(ada)
    client.get("/sign-out/")
    assert who(client) == ada.email
    client.post("/sign-out/")
    assert who(client) is None


def test_the_demos_one_click_sign_in_exists_only_in_the_demo(client, ada, settings):
    assert client.post(f"/demo/sign-in/{ada.pk}/").status_code == 404
    settings.DEMO = True
    client.post(f"/demo/sign-in/{ada.pk}/")
    assert who(client) == ada.email


def test_one_network_address_can_ask_for_sixty_sign_ins_at_a_time(db, client, time_machine):
    time_machine.move_to(0, tick=False)
    answers = [client.post("/sign-in/", {"email": f"p{n}@example.org"}) for n in range(61)]
    assert [answer.status_code for answer in answers] == [302] * 60 + [429]
    assert answers[-1]["Retry-After"] == "600"
