from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from games.clocks import holidays, pauses
from games.models import Terms
from games.notifications import mail_settings
from splendor_site.accounts.services import people
from splendor_site.core.errors import Conflict, Invalid
from splendor_site.mail.outbox import recipients
from tests.integration.games.clocks.conftest import MONDAY
from tests.support.games import fresh, play, start_game
from tests.support.pages import browser_of, submit

TAKE, DAY = "take white blue green", 86400


def kinds(mails):
    return [mail.subject.split()[0].strip(":") for mail in mails]


def left(game):
    return fresh(game).deadline - timezone.now()


@pytest.mark.parametrize("seconds", [20, 2 * DAY])
def test_one_reminder_at_three_quarters_then_a_last_call_then_the_forfeit(days, ada, ben, seconds):
    game = start_game(ada, ben, turn_seconds=seconds)
    assert kinds(days.up(seconds=seconds * 0.74)) == ["Your"]
    assert kinds(days.up(seconds=seconds * 0.02)) == ["Reminder"]
    assert kinds(days.up(seconds=seconds * 0.23)) == ["Last"]
    assert fresh(game).is_active
    days.up(seconds=seconds * 0.01)
    assert fresh(game).is_finished


def test_no_reminder_leaves_after_the_move(days, game, ben):
    days.up(hours=35)
    days.up(hours=12, mail_leaves=False)
    play(game, TAKE)
    assert [mail.to for mail in days.up(seconds=0)] == [[ben.email]]


def test_autoplay_has_no_last_call_and_only_reminders_still_means_a_reminder(days, ada, ben):
    people.change(ada, turn_mail="reminders")
    start_game(ada, ben, on_timeout="autoplay")
    assert kinds(days.up(hours=47)) == ["Reminder"]


def test_a_late_turn_draws_on_the_reserve_for_good(days, ada, ben):
    game = start_game(ada, ben, turn_seconds=DAY, reserve_seconds=7 * DAY)
    assert kinds(days.up(days=3)) == ["Your", "Reminder"]
    play(game, TAKE)
    assert left(game) == timedelta(days=8)
    play(game, TAKE)
    assert left(game) == timedelta(days=6)


def test_a_quiet_weekend_is_the_players_own_also_when_the_clocks_change(days, ada, ben):
    people.change(ada, time_zone="Europe/Berlin")
    days.up(days=4)  # Friday at 13:00 there, so 11 hours are left of it.
    game = start_game(ada, ben, turn_seconds=DAY, quiet_weekends=True)
    assert game.deadline == datetime(2030, 4, 1, 11, tzinfo=UTC)


def test_a_holiday_pauses_the_clock_and_coming_back_early_restarts_it(days, game, ada, ben):
    days.up(hours=10)
    holidays.book(ada, date(2030, 4, 4))
    assert "away until 5 Apr" in browser_of(ben).get(game.get_absolute_url()).text
    assert days.up(days=6) == []
    holidays.call_off(ada)
    assert left(game) == timedelta(hours=38)


def test_a_holiday_booked_ahead_by_page_counts_up_to_the_allowance(days, ada, ben):
    game = start_game(ada, ben, holiday_days=3)
    said = submit(
        browser_of(ada), "/settings/holidays/", first_day="2030-03-26", last_day="2030-04-20"
    )
    assert "allowance ends sooner" in said
    assert fresh(game).deadline == MONDAY + timedelta(days=2 + 3)


@pytest.mark.parametrize("last_day", [date(2030, 3, 24), date(2030, 7, 1), date.max])
def test_a_holiday_in_the_past_or_of_over_90_days_is_refused(ada, last_day):
    with pytest.raises(Invalid):
        holidays.book(ada, last_day)


@pytest.mark.parametrize(
    ("first", "last", "kept"),
    [
        (8, 10, [(8, 25)]),
        (12, 14, [(10, 25)]),
        (20, 28, [(10, 29)]),
        (25, 26, [(10, 27)]),
        (5, 8, [(5, 9), (10, 25)]),
    ],
)
def test_holidays_that_overlap_or_touch_are_joined(ada, first, last, kept):
    holidays.book(ada, date(2030, 7, 24), date(2030, 7, 10))
    holidays.book(ada, date(2030, 7, last), date(2030, 7, first))
    ada.refresh_from_db()
    assert [(each.start.day, each.end.day) for each in ada.holidays] == kept


def test_only_an_opponent_can_grant_time(game):
    with pytest.raises(Conflict):
        pauses.grant(game.seat_at(0), DAY)
    assert pauses.grant(game.seat_at(1), DAY).deadline == game.deadline + timedelta(days=1)


def test_after_three_days_down_nobody_has_forfeited_or_gets_stale_reminders(days, ada, ben):
    game = start_game(ada, ben, reserve_seconds=3600)
    days.up(hours=20)
    days.down(days=3)
    assert (days.up(hours=1), left(game)) == ([], timedelta(hours=28))
    assert play(game, TAKE).seat_at(0).reserve_seconds == 3600


@pytest.mark.parametrize(("gap", "remaining"), [(9, 11), (11, 20)])
def test_only_a_gap_of_over_ten_seconds_is_an_outage(days, ada, ben, gap, remaining):
    game = start_game(ada, ben, turn_seconds=20)
    days.down(seconds=gap)
    assert left(game) == timedelta(seconds=remaining)


def test_a_turn_that_began_while_the_sweep_was_down_starts_afresh(days, game, time_machine):
    days.up(seconds=0)
    time_machine.shift(DAY)
    play(game, TAKE)
    time_machine.shift(DAY)
    pauses.beat()
    assert left(game) == timedelta(hours=48)


def test_the_clock_waits_for_a_turn_mail_that_our_server_holds_up(days, game):
    days.up(days=5, mail_leaves=False)
    [mail] = days.up(seconds=0)
    assert left(game) == timedelta(hours=48)
    assert "Monday 1 April, 12:00" in mail.body


@pytest.mark.parametrize("mail_leaves", [True, False])
def test_an_opt_out_earns_no_time(days, game, ada, mail_leaves):
    recipients.stop(ada.email)
    days.up(hours=48, mail_leaves=mail_leaves)
    assert fresh(game).is_finished


def test_a_holiday_over_new_year_draws_on_the_allowance_of_both_years(days, ada, ben):
    days.jump_to(datetime(2030, 12, 19, 12, tzinfo=UTC))
    game = start_game(ada, ben)
    booked = holidays.book(ada, date(2031, 1, 19), date(2030, 12, 20))
    assert holidays.shortfalls(ada, booked) == []
    assert fresh(game).deadline == datetime(2031, 1, 21, 12, tzinfo=UTC)


def test_the_days_between_two_years_allowances_are_named(days, ada, ben):
    days.jump_to(datetime(2030, 11, 30, tzinfo=UTC))
    start_game(ada, ben)
    said = submit(
        browser_of(ada), "/settings/holidays/", first_day="2030-12-01", last_day="2031-01-10"
    )
    assert "from Sun 22 Dec, 00:00 UTC until Wed 1 Jan, 00:00 UTC your clock runs" in said


def test_a_change_of_terms_never_cuts_a_deadline_that_was_shown(days, ada, ben):
    days.up(days=4)
    game = start_game(ada, ben, quiet_weekends=True)
    Terms.objects.update(quiet_weekends=False)
    days.up(hours=95)
    assert (fresh(game).is_active, fresh(game).deadline) == (True, game.deadline)


def test_a_deadline_that_is_put_off_gets_its_warnings_again(days, game):
    days.up(hours=47)
    pauses.extend(game.pk, 2 * DAY)
    assert kinds(days.up(hours=48)) == ["More", "Reminder", "Last"]


def test_whoever_resumes_a_paused_address_by_choosing_reminders_is_told_again(days, game, ada):
    days.up(seconds=0)
    mail_settings.pause(ada.email, "It is dead")
    days.up(hours=94)
    mail_settings.choose(ada, "reminders")
    assert "Your" in kinds(mail for mail in days.up(minutes=1) if mail.to == [ada.email])
