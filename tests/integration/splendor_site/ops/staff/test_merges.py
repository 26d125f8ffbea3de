"""Staff merge two accounts from the console."""

import pytest

from splendor_site.accounts.models import Merge, User
from splendor_site.accounts.services import people
from splendor_site.mail.outbox import recipients
from splendor_site.ops.staff import bans
from tests.support.games import person, start_game
from tests.support.leagues import address
from tests.support.pages import browser_of, page, submit


def test_staff_preview_and_merge_once_and_it_is_logged(ladder, office, deliver, caplog):
    dev, eli = person("Dev"), person("Eli")
    recipients.mark_bounced(dev.email, "No such user")
    assert f"/staff/people/{dev.pk}/merge/" in office.get(f"/staff/people/{dev.pk}/").text
    url = office.post(f"/staff/people/{dev.pk}/merge/", {"email": eli.email})["Location"]
    preview = office.get(url).text
    assert ("go to eli@example.org" in preview, "Both play in" in preview) == (True, True)
    assert people.owner_of(eli.email) == eli

    shown = submit(office, url, reason="He asked")
    assert f"merged account {eli.pk} into this one" in shown
    assert "He asked" in shown
    assert f"Account {eli.pk} was merged into {dev.pk}" in caplog.text
    assert "Merged two members" in office.get(page("audit", ladder.league)).text
    assert (people.owner_of(eli.email), User.objects.get(pk=dev.pk).email) == (dev, eli.email)
    assert [mail.to for mail in deliver() if "now one" in mail.subject] == [[eli.email]]
    assert "merged already" in submit(office, url, reason="Again")
    assert Merge.objects.count() == 1


@pytest.mark.parametrize(
    ("other", "said"),
    [
        ("Ada", "two different accounts"),
        ("Ben", "play each other"),
        ("Cleo", "is banned"),
        ("Operator", "your own account"),
    ],
)
def test_what_cannot_be_merged_is_refused_at_each_step(ada, ben, cleo, staff, office, other, said):
    start_game(ada, ben)
    bans.ban(cleo, by=staff, reason="Abuse")
    url = f"/staff/people/{ada.pk}/merge/"
    assert said in office.post(url, {"email": address(other)}).text
    assert said in submit(office, f"{url}{person(other).pk}/", reason="Asked")
    assert not Merge.objects.exists()


def test_only_staff_merge(ada, ben, cleo):
    for url in (f"/staff/people/{ben.pk}/merge/", f"/staff/people/{ben.pk}/merge/{cleo.pk}/"):
        assert browser_of(ada).post(url, {"reason": "Mine"}).status_code == 403
