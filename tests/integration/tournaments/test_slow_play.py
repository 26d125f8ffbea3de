"""A season's slow-play rule."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game
from splendor_site.mail.outbox.delivery import deliver_due
from splendor_site.mail.outbox.models import Message
from tests.support.leagues import API, body
from tests.support.paced import duel, move, pace_of
from tests.support.pages import browser_of, page
from tournaments.services import sweep
from tournaments.slow_play import SlowPlayRule

RULE = "If your turns take more than 6 hours on average, you get a warning."


@pytest.fixture(autouse=True)
def few_turns(monkeypatch):
    monkeypatch.setattr(SlowPlayRule, "TURNS", 2)


@pytest.fixture
def rounds(db, clock):
    """Plays two rounds in which each turn of the first player takes so many hours."""
    clock.move_to(timezone.now(), tick=False)

    def play(game, hours):
        for taken in (hours, 1, hours, 1):
            deliver_due()
            clock.shift(timedelta(hours=taken))
            move(game)

    return play


def penalties(contest, name):
    return body(contest.organizer.get(f"{API}/entries/{contest.entry[name]}/"))["penalties"]


@pytest.mark.full
def test_a_warning_then_one_penalty_which_an_organizer_can_undo(season, rounds, mailed):
    contest, game = duel(season, slow_play_hours=6, slow_play_points=2)
    rounds(game, 7)
    told = mailed()
    assert "a turn took 7.0 hours on average" in told["Ada"]
    assert ("slow play" in told["Ben"], penalties(contest, "Ada")) == (False, [])
    rounds(game, 8)
    assert "take 2 off your points. Slow play: a turn took 8.0 hours" in mailed()["Ada"]
    assert contest.figures("points") == {"Ben": 0, "Ada": -2}
    assert pace_of(contest)["Ada"]["slow_play"] == "penalized"

    body(contest.act_on("Ada", "penalties", points=-2, reason="She was ill"), 201)
    rounds(game, 9)
    assert contest.figures("points") == {"Ada": 0, "Ben": 0}


def test_a_player_who_speeds_up_after_the_warning_loses_nothing(season, rounds, mailed):
    contest, game = duel(season, slow_play_hours=6)
    rounds(game, 30)
    assert "a warning for slow play" in mailed()["Ada"]
    rounds(game, 6)
    sweep.run()
    assert (pace_of(contest)["Ada"]["slow_play"], penalties(contest, "Ada")) == ("warned", [])


def test_turns_before_the_warning_has_left_cost_no_points(season, rounds):
    contest, game = duel(season, slow_play_hours=6)
    rounds(game, 7)
    sweep.run()
    warning = Message.objects.filter(ids__what="slow")
    warning.update(due_at=timezone.now() + timedelta(days=9))
    rounds(game, 7)
    sweep.run()
    assert (warning.get().is_pending, penalties(contest, "Ada")) == (True, [])


def test_a_rule_that_comes_later_is_emailed_and_judges_only_later_turns(season, rounds, mailed):
    contest, game = duel(season)
    rounds(game, 30)
    contest.configure(slow_play_hours=6)
    assert RULE in mailed()["Ben"]
    rounds(game, 5)
    sweep.run()
    assert pace_of(contest)["Ada"]["slow_play"] == ""
    contest.configure(slow_play_points=0)
    assert "slow play costs no points" in mailed()["Ada"]
    contest.configure(slow_play_hours=None)
    assert "no longer has a slow-play rule" in mailed()["Ada"]


def test_a_ladder_has_no_points_so_its_rule_only_warns(open_ladder, rounds, mailed):
    ladder = open_ladder("Ada", "Ben", slow_play_hours=6)
    game = Game.objects.get(pk=ladder.challenge("Ben", "Ada")["game"])
    slow = game.seat_at(0).name
    for _twice in range(2):
        rounds(game, 7)
        assert "you lose" not in mailed()[slow].partition("The rule:")[2].partition("counted")[0]
    assert (pace_of(ladder)[slow]["slow_play"], penalties(ladder, slow)) == ("warned", [])


def test_the_rule_is_in_the_invitation_on_the_page_and_in_the_next_season(season, mailed, ada):
    contest, _game = duel(season, slow_play_hours=6, slow_play_points=2)
    contest.invite("Cleo")
    assert RULE in mailed()["Cleo"]
    assert "you lose 2 points" in browser_of(ada).get(page("tournament", contest.id)).text
    contest.play_on()
    body(contest.post("sign-off"))
    following = body(contest.successor().get())
    assert (following["slow_play_hours"], following["slow_play_points"]) == (6, 2)
