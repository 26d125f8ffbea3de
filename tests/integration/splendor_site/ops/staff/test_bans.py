"""Lifting a ban undoes nobody else's result."""

import pytest

from splendor_site.mail.outbox.models import Message
from splendor_site.ops.staff import bans
from tests.support.games import person, start_game
from tests.support.leagues import API, body
from tests.support.pages import page
from tests.support.pasts import set_league
from tournaments.models import Entry, League, Member


def test_a_challenger_keeps_the_rung_and_the_defender_their_pause(
    ladder, open_ladder, staff, office
):
    second = open_ladder("Ben", "Ada")
    body(second.act_on("Ben", "pause", by="Ben"))
    ladder.challenge("Dev", "Ben")
    bans.ban(person("Ben"), by=staff, reason="Abuse")
    ladder.beat("Eli", "Ada")
    bans.lift(person("Ben"))
    assert (ladder.order(), second.order()) == (
        ["Eli", "Ada", "Dev", "Ben", "Cleo"],
        ["Ben", "Ada"],
    )
    assert [Entry.objects.get(pk=e.entry["Ben"]).paused for e in (ladder, second)] == [False, True]
    assert "Ben came back" in office.get(page("rungs", ladder.id)).text


@pytest.mark.parametrize("lifted", [("Ben", "Cleo"), ("Cleo", "Ben")])
def test_neighbours_return_in_their_order(ladder, staff, lifted):
    for name in ("Ben", "Cleo"):
        bans.ban(person(name), by=staff, reason="Abuse")
    for name in lifted:
        bans.lift(person(name))
    assert ladder.order() == ["Ada", "Ben", "Cleo", "Dev", "Eli"]


def test_whom_an_organizer_removed_meanwhile_stays_out(ladder, staff):
    bans.ban(ben := person("Ben"), by=staff, reason="Abuse")
    member = Member.objects.get(user=ben)
    assert ladder.organizer.post(f"{API}/members/{member.pk}/remove/").status_code < 300
    bans.lift(ben)
    assert "Ben" not in ladder.order()


def test_a_league_with_a_second_organizer_stays_public(new_ladder, staff, ben):
    set_league(new_ladder, public=True)
    ben.leagues_organized.add(new_ladder.league)
    bans.ban(ben, by=staff, reason="Abuse")
    assert League.objects.get().public


def test_a_player_is_told_when_their_ban_is_lifted(staff, ben, sent):
    bans.ban(ben, by=staff, reason="Abuse")
    bans.lift(ben)
    assert [mail["Subject"] for mail in sent()] == ["You can play on Splendor Post again"]
    bans.ban(ben, by=staff, reason="Abuse")
    bans.lift(ben)
    bans.ban(ben, by=staff, reason="Again")
    assert not sent()


def test_no_email_is_left_waiting_after_a_ban(staff, ada, ben, sent):
    start_game(ada, ben)
    sent()
    bans.ban(ben, by=staff, reason="Abuse")
    assert [mail["To"] for mail in sent()] == [ada.email]
    assert not Message.objects.filter(state=Message.State.PENDING)
