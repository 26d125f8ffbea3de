"""A turn is due when its own time ends. The timeout is shown only once the time bank is in use."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.clocks import holidays
from games.models import Event
from tests.support.games import fresh, play, start_game
from tests.support.pages import browser_of
from tests.support.rest import TAKE, url
from tests.support.smtp import text_of

pytestmark = pytest.mark.usefixtures("relay")

DAY = timedelta(days=1)
LEAGUE = {"turn_seconds": 2 * 86400, "reserve_seconds": 7 * 86400}


@pytest.fixture
def game(ada, ben):
    return start_game(ada, ben, **LEAGUE)


def pages(game, player):
    return [browser_of(player).get(path).text for path in ("/", game.get_absolute_url())]


def test_the_turn_is_due_before_the_time_bank_begins(days, relay, game, ada, api):
    days.up(seconds=0)
    answer = api(ada).get(url(game)).json()
    assert answer["turn_due"] == "2030-03-27T12:00:00Z"
    assert answer["deadline"] == "2030-04-03T12:00:00Z"
    assert Event.objects.get(kind="game.turn").data["turn_due"] == "2030-03-27T12:00:00+00:00"
    text = text_of(relay.mail[0])
    assert "Due Wednesday 27 March, 12:00 UTC." in text
    assert "April" not in text
    assert "time bank" not in text
    for page in pages(game, ada):
        assert 'due <time datetime="2030-03-27T12:00:00+00:00">' in page
        assert "2030-04-03" not in page


def test_the_reminder_says_what_follows_a_late_turn(days, relay, game):
    days.up(hours=37)
    assert "After that you use your time bank, which has 7 days left." in text_of(relay.mail[-1])


def test_a_late_turn_shows_the_timeout(days, relay, game, ada, ben):
    days.up(days=8, hours=13)
    said = "You are using your time bank. You lose on time on Wednesday 3 April, 12:00 UTC."
    assert said in text_of(relay.mail[-1])
    for page in [*pages(game, ada), *pages(game, ben)]:
        assert 'late: time bank ends <time datetime="2030-04-03T12:00:00+00:00">' in page


def test_without_a_time_bank_the_turn_is_due_at_its_deadline(ada, ben):
    game = start_game(ada, ben, turn_seconds=86400)
    assert game.turn_due == game.deadline == timezone.now() + DAY


def test_a_quiet_weekend_counts_only_towards_the_dates_after_it(ada, ben):
    game, now = start_game(ada, ben, quiet_weekends=True, **LEAGUE), timezone.now()
    assert (game.turn_due, game.deadline) == (now + 2 * DAY, now + 11 * DAY)


def test_a_game_whose_clock_waits_is_not_due(days, game, ada):
    days.up(seconds=0)
    holidays.book(ada, timezone.localdate() + 2 * DAY)
    assert fresh(game).turn_due == timezone.now() + 4.5 * DAY
    for page in pages(game, ada):
        assert "paused for a holiday" in page
        assert "due <time" not in page


def test_the_next_turn_has_its_own_date_and_a_finished_game_has_none(days, game, ada, ben, api):
    days.up(days=3)
    assert play(game, TAKE).turn_due == timezone.now() + 2 * DAY
    assert api(ben).post(url(game, "resign")).json()["turn_due"] is None
