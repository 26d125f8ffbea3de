import pytest

from splendor_site.mail.outbox.delivery import deliver_due
from splendor_site.mail.outbox.models import MailboxItem


@pytest.fixture
def pages(game, settings):
    settings.EMAIL_BACKEND = "splendor_site.mail.outbox.mailbox_backend.MailboxBackend"
    deliver_due()
    item = MailboxItem.objects.get().pk
    return ["/mailbox/", f"/mailbox/{item}/", f"/mailbox/{item}/html/"]


def test_staff_read_the_mail_under_a_warning(client, pages, game, staff):
    client.force_login(staff)
    index, item, html = (client.get(page) for page in pages)
    assert "ada@example.org" in index.text
    assert "secret" in index.text.lower()
    assert game.seat_at(0).link in item.text
    assert game.seat_at(0).player.link.to(game) in html.text
    assert "default-src 'none'" in html["Content-Security-Policy"]


def test_visitors_and_players_cannot_read_it(client, pages, ada):
    assert [client.get(page).status_code for page in pages] == [302, 403, 403]
    client.force_login(ada)
    assert [client.get(page).status_code for page in pages] == [403] * 3


def test_there_is_no_mailbox_beside_a_mail_server(client, pages, staff, settings):
    settings.MAILBOX_PAGE = False
    client.force_login(staff)
    assert [client.get(page).status_code for page in pages] == [404] * 3


def test_the_demos_mailbox_is_open(client, pages, settings):
    settings.DEMO = True
    assert [client.get(page).status_code for page in pages] == [200] * 3
