import pytest

from splendor_site.accounts.models import User
from splendor_site.accounts.services import tickets
from tests.support.sign_in import who

pytestmark = pytest.mark.django_db
FORM = {"email": "Olga@example.org", "name": "Olga"}


def test_the_link_makes_one_operator_and_signs_them_in(client):
    link = tickets.issue_first_staff().link
    assert client.get(link).status_code == 200
    assert client.post(link, {"email": "olga"}).status_code == 200
    assert not User.objects.exists()
    client.post(link, FORM)
    assert who(client) == "olga@example.org"
    assert client.get("/admin/").status_code == 200
    assert client.post(link, FORM).status_code == 410
    assert tickets.issue_first_staff() is None


def test_an_earlier_link_is_useless_once_there_is_staff(client):
    earlier, later = tickets.issue_first_staff(), tickets.issue_first_staff()
    client.post(later.link, FORM)
    client.post(earlier.link, {"email": "eve@example.org"})
    assert User.objects.get().name == "Olga"


def test_a_sign_in_link_cannot_make_staff(client, ada):
    token = tickets.issue(ada.email).token
    assert client.post(f"/first-staff/link/{token}/", FORM).status_code == 404


def test_the_admin_sends_everyone_else_to_sign_in(client, ada):
    client.force_login(ada)
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/sign-in/"
