"""The zone of a player who has chosen none."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from games.replies import inbox
from splendor_site.accounts.services import people
from splendor_site.mail.outbox.models import Message
from tests.support.games import fresh, person, start_game
from tests.support.leagues import API, Contest, body
from tests.support.pages import browser_of
from tests.support.replying import reply_to
from tests.support.rest import TAKE
from tests.support.smtp import text_of

pytestmark = pytest.mark.usefixtures("relay", "reply_address")


def zone_of(name):
    return str(person(name).zone)


def test_the_zone_last_seen_at_a_seats_link_or_when_signed_in_is_used(client, game, ada):
    form = "application/x-www-form-urlencoded"
    client.post(game.seat_at(0).link, f"turn=1&move={TAKE}&browser_zone=Asia/Tokyo", form)
    assert zone_of("Ada") == "Asia/Tokyo"
    for sent in ("America/Lima", "Mars/Olympus"):
        browser_of(ada).post("/settings/holidays/", f"browser_zone={sent}", form)
    assert zone_of("Ada") == "America/Lima"
    people.change(ada, time_zone="Europe/Oslo")
    assert zone_of("Ada") == "Europe/Oslo"


def test_someone_who_only_replies_gets_their_replies_offset(days, relay, game):
    days.up(seconds=0)
    date = "Mon, 25 Mar 2030 07:00:00 -0500"
    inbox.receive(bytes(reply_to(relay.mail[0], "away until 27 March", Date=date)))
    days.up(seconds=0)
    assert "until Thu 28 Mar, 00:00 UTC-05:00" in text_of(relay.mail[-1])


@pytest.mark.parametrize(
    ("offset", "zone"),
    [
        ("+0100", "Europe/Berlin"),
        ("+0200", "Europe/Berlin"),
        ("+0000", "Europe/Berlin"),
        ("+0900", "UTC+09:00"),
    ],
)
def test_the_leagues_zone_holds_unless_a_reply_contradicts_it(
    days, relay, api, staff, offset, zone
):
    people.change(staff, time_zone="Europe/Berlin")
    ladder = Contest(api, staff)
    ladder.admit("Ada")
    start_game(person("Ada"), staff)
    days.up(seconds=0)
    inbox.receive(bytes(reply_to(relay.mail[0], TAKE, Date=f"Mon, 25 Mar 2030 13:00:00 {offset}")))
    assert zone_of("Ada") == zone


def test_members_follow_a_change_of_the_leagues_zone(api, staff):
    ladder = Contest(api, staff)
    ladder.admit("Ada")
    body(ladder.organizer.patch(f"{API}/leagues/{ladder.league}/", {"time_zone": "Asia/Seoul"}))
    assert zone_of("Ada") == "Asia/Seoul"


@pytest.mark.parametrize(
    ("zone", "deadline"),
    [
        ("Asia/Tokyo", datetime(2030, 3, 31, 21, tzinfo=UTC)),  # Its weekend begins sooner.
        ("America/Lima", datetime(2030, 3, 29, 21, tzinfo=UTC)),
    ],
)
def test_a_change_of_zone_moves_the_weekend(days, ada, ben, zone, deadline):
    days.up(days=4)
    game = start_game(ada, ben, turn_seconds=9 * 3600, quiet_weekends=True)
    people.change(ada, time_zone=zone)
    assert fresh(game).deadline == deadline


def test_a_change_of_zone_never_brings_a_deadline_forward(days, ada, ben):
    days.up(days=4)
    game = start_game(ada, ben, turn_seconds=13 * 3600, quiet_weekends=True)
    people.change(ada, time_zone="America/Lima")
    assert fresh(game).deadline == game.deadline == datetime(2030, 4, 1, 1, tzinfo=UTC)


def test_a_change_of_zone_moves_the_queued_digest(days, ada, ben):
    people.change(ada, turn_mail="digest")
    start_game(ada, ben)
    days.up(seconds=0)
    people.change(ada, time_zone="Asia/Tokyo")
    assert Message.objects.get(kind="digest").due_at == datetime(2030, 3, 25, 23, tzinfo=UTC)


def test_the_api_words_a_holiday_in_the_zone_of_their_mail(api, ada):
    people.change(ada, league_zone="Pacific/Auckland")
    booked = body(api(ada).post(f"{API}/me/holidays/", {"last_day": "2030-03-28"}), 201)
    assert "until Fri 29 Mar, 00:00 NZDT" in booked["sentence"]


def test_a_holiday_booked_twice_is_one_and_a_slip_leaves_none(days, api, ada):
    path, first = f"{API}/me/holidays/", timezone.now()
    for _ in range(2):
        api(ada).post(path, {"last_day": "2030-03-28"})
        days.up(seconds=0.3)
    assert [holiday.start for holiday in person("Ada").holidays] == [first]
    api(ada).post(f"{path}call-off/")
    assert person("Ada").holidays == []


def test_joining_leaves_the_zone_following_the_browser(ada):
    people.account_for(ada.email, people.Profile(browser_zone="Europe/Paris"))
    assert zone_of("Ada") == "Europe/Paris"
    form = "application/x-www-form-urlencoded"
    browser_of(ada).post("/settings/holidays/", "browser_zone=Asia/Tokyo", form)
    assert zone_of("Ada") == "Asia/Tokyo"
