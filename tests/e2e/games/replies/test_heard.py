"""No timeout until the mailbox has been read to the end after the deadline."""

from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest
from django.utils import timezone

from games import selectors
from games.models import Bookmark, KeptMail
from games.replies import failed_mail, imap_polling
from games.replies.handlers import seat_replies
from splendor_site.accounts.services import people
from tests.support.days import Days
from tests.support.games import fresh, person, play, start_game
from tests.support.leagues import Contest, body
from tests.support.pages import browser_of, submit
from tests.support.replying import reply_to
from tests.support.rest import TAKE, log, url
from tests.support.smtp import text_of

pytestmark = pytest.mark.usefixtures("relay", "reply_address")

HOUR = 3600


@pytest.fixture(autouse=True)
def days(db, time_machine):
    """In the past, since Dovecot takes no mail that arrives in its own future."""
    return Days(time_machine, datetime(2024, 3, 25, 12, tzinfo=UTC))


@pytest.fixture
def game(days, ada, ben):
    return start_game(ada, ben, turn_seconds=4 * HOUR)


@pytest.mark.parametrize("on_timeout", ["forfeit", "autoplay"])
def test_a_reply_that_lay_unread_past_the_deadline_is_played_and_costs_no_reserve(
    days, relay, mailbox, api, ada, ben, on_timeout
):
    game = start_game(ada, ben, turn_seconds=4 * HOUR, reserve_seconds=HOUR, on_timeout=on_timeout)
    days.up(hours=1)
    mailbox.put(reply_to(relay.mail[0], TAKE))
    mailbox.stop()
    days.up(hours=9)
    assert api(ben).get(url(game)).json()["clock_waits"] == "not_heard"
    mailbox.start()
    days.up(minutes=1)
    assert (log(game), fresh(game).seat_at(0).reserve_seconds) == ([(TAKE, "mail")], HOUR)


def test_a_reply_between_the_last_poll_and_the_deadline_is_played(days, relay, mailbox, game):
    days.up(seconds=4 * HOUR - 15)
    mailbox.put(reply_to(relay.mail[0], TAKE))
    days.up(seconds=20, polls=False)
    assert log(game) == []
    days.up(seconds=0)
    assert log(game) == [(TAKE, "mail")]


def test_past_the_deadline_an_unread_mailbox_is_not_shown_as_time_given(
    days, mailbox, game, ada, ben
):
    mailbox.stop()
    days.up(hours=3)
    before = selectors.version(fresh(game))
    assert "The site cannot read email replies" in browser_of(ada).get(game.get_absolute_url()).text
    days.up(hours=2)
    own, other = (browser_of(each).get(game.get_absolute_url()).text for each in (ada, ben))
    assert ("Your time is up. Move now" in own, "Time is up for" in other) == (True, True)
    assert ("time ran out <time" in own, "the clock is waiting" in own + other) == (True, False)
    assert selectors.version(fresh(game)) != before


def test_without_a_reply_the_timeout_comes_once_the_mailbox_is_read(days, mailbox, game):
    days.up(hours=5, polls=False)
    assert (log(game), fresh(game).clock_waits) == ([], "not_heard")
    days.up(seconds=0)
    assert log(game) == [("leave 0", "timeout")]


@pytest.mark.parametrize("text", [TAKE, "take gold"])
def test_a_reply_that_is_read_late_and_needs_another_leaves_the_time_for_it(
    days, relay, mailbox, game, ada, text
):
    people.change(ada, confirms_moves=True)
    days.up(hours=1)
    mailbox.put(reply_to(relay.mail[0], text))
    days.up(hours=9, polls=False)
    days.up(seconds=0)
    assert fresh(game).deadline - timezone.now() == timedelta(hours=3)


def test_a_reply_that_raises_is_kept_shown_and_played_later_and_holds_only_its_own_player(
    days, relay, mailbox, game, ada, ben, staff
):
    other = start_game(ben, ada, turn_seconds=4 * HOUR)
    days.up(hours=1)
    mailbox.put(reply_to(relay.to(ada.email)[0], TAKE))
    with mock.patch.object(seat_replies, "act", side_effect=KeyError("seat")):
        days.up(hours=5)
    assert (log(game), log(other)) == ([], [("leave 0", "timeout")])
    assert "KeyError" in browser_of(staff).get("/staff/").text
    assert "mail_kept" in browser_of(staff).get("/health/?strict=true").json()["troubles"]
    days.up(minutes=31)
    assert (log(game), KeptMail.objects.count()) == ([(TAKE, "mail")], 0)


def test_a_holiday_that_is_read_late_counts_from_its_arrival_in_every_game(
    days, relay, mailbox, game, ada, ben
):
    other = start_game(ada, ben, turn_seconds=4 * HOUR)
    days.up(hours=1)
    mailbox.put(reply_to(relay.mail[0], "away until 26 March"))
    days.up(hours=36, polls=False)
    days.up(seconds=0)
    assert log(other) == []
    assert fresh(other).deadline >= datetime(2024, 3, 27, 3, tzinfo=UTC)


def test_a_holiday_that_raises_holds_all_its_writers_games_even_those_that_begin_later(
    days, relay, game, ada, ben
):
    days.up(hours=1)
    with mock.patch.object(seat_replies, "act", side_effect=KeyError):
        failed_mail.take(bytes(reply_to(relay.mail[0], "away until 26 March")), None)
        days.up(hours=1)
        later = start_game(ada, ben, turn_seconds=4 * HOUR)
        days.up(hours=5)
    assert (log(later), fresh(later).clock_waits) == ([], "not_heard")
    days.up(minutes=31)
    assert (log(later), fresh(later).clock_waits) == ([], "holiday")


def test_once_staff_drop_a_kept_mail_the_clock_goes_on(days, relay, game, staff):
    days.up(seconds=0)
    with mock.patch.object(seat_replies, "act", side_effect=KeyError):
        with pytest.raises(failed_mail.Kept):
            failed_mail.receive(bytes(reply_to(relay.mail[0], TAKE)))
        days.up(hours=5)
        path = f"/staff/kept/{KeptMail.objects.get().pk}/"
        assert "failed again" in submit(browser_of(staff), path)
    assert "was discarded" in submit(browser_of(staff), path, drop="")
    assert "already" in submit(browser_of(staff), path, drop="")
    days.up(seconds=0)
    assert log(game) == [("leave 0", "timeout")]


def test_after_an_outage_a_mail_server_has_time_to_bring_what_it_kept(days, settings, game):
    settings.MAILBOX_PAGE = False
    days.up(seconds=4 * HOUR - 60)
    days.down(hours=3)
    days.up(hours=1)
    assert (log(game), fresh(game).clock_waits) == ([], "not_heard")
    days.up(hours=1)
    assert log(game) == [("leave 0", "timeout")]


def test_a_wrong_password_is_tried_less_and_less_often(days, mailbox, settings):
    settings.IMAP = {**settings.IMAP, "password": "wrong"}
    tries = set()
    for _ in range(180):
        imap_polling.poll()
        tries.add(Bookmark.main().retry_at)
        days.jump_to(timezone.now() + timedelta(seconds=20))
    assert 5 < len(tries) < 12


@pytest.fixture(params=["round_days", "closes_at"])
def dated(request, days, api, staff):
    """A season whose one game is stopped after a day."""
    a_day = {"round_days": 1, "closes_at": (timezone.now() + timedelta(days=1)).isoformat()}
    dates = {request.param: a_day[request.param]}
    contest = Contest(api, staff, format="swiss", table_size=2, turn_seconds=72 * HOUR, **dates)
    contest.admit("Ada", "Ben")
    contest.start(["Ada", "Ben"])
    contest.one = fresh(contest.tables()[0]["game"])
    return contest


def test_a_date_stops_no_game_until_the_replies_from_before_it_are_read(
    days, relay, mailbox, dated
):
    days.up(hours=23)
    mailbox.put(reply_to(relay.to("ada@example.org")[-1], TAKE))
    days.up(hours=5, polls=False)
    assert log(dated.one) == []
    assert "read the moves" in body(dated.get())["waits_for"]
    days.up(minutes=2)
    assert log(dated.one) == [(TAKE, "mail"), ("end", "forced")]
    days.up(seconds=1)
    assert "round or season ended, so the game was scored" in text_of(
        relay.to("ada@example.org")[-1]
    )


def test_a_date_leaves_the_game_of_an_untold_player_to_the_organizer(days, relay, mailbox, dated):
    days.up(hours=23, minutes=59, seconds=50)
    relay.refusals["ben@example.org"] = "451 Try again later"
    play(dated.one, TAKE)
    days.up(seconds=20)
    assert fresh(dated.one).is_active
    assert "to decide 1 unfinished game" in body(dated.get())["waits_for"]


def test_a_deadline_after_the_date_is_given_with_that_date(days, relay, dated):
    days.up(seconds=1)
    said = "ends on Tue 26 Mar, 12:00 UTC. Unfinished games are then scored as they stand."
    away = dated.client("Ada").post("/api/v1/me/holidays/", {"last_day": "2024-04-02"})
    assert said in body(away, 201)["sentence"]
    assert said in text_of(relay.to("ada@example.org")[-1])
    assert said in browser_of(person("Ada")).get(dated.one.get_absolute_url()).text
