"""A deleted account leaves no name, and no league that takes players without an organizer."""

from importlib import import_module

from django.apps import apps
from django.test import Client

from games.models import Seat, Via
from games.play import seats
from splendor_site.accounts.models import Invitation
from splendor_site.accounts.services import addresses
from splendor_site.portal import account_deletion
from tests.support.games import fresh, person
from tests.support.identity import merge, move, tables_that_hold
from tests.support.leagues import address, body, refusal
from tests.support.pages import browser_of, page, submit
from tournaments.models import Member


def test_no_table_holds_a_name_or_address_after_a_merge_and_a_deletion(open_ladder, office):
    ladder = open_ladder("Ada", "Zelda", "Zelig")
    table = ladder.beat("Zelig", "Zelda")
    for seat in fresh(table["game"]).lineup:
        seats.say(seat, f"I am {seat.player}")
        seats.keep_notes(seat, f"Notes of {seat.player}")
    ladder.challenge("Zelda", "Ada")
    user = merge("Zelda", "Zelig")
    addresses.remove(user.addresses.get(email=address("Zelig")))
    assert "Zelda" in office.get(page("rungs", ladder.id)).text
    account_deletion.delete(user, Via.PAGE)
    assert tables_that_hold("zelda|zelig") == []
    assert "Zel" not in office.get(page("rungs", ladder.id)).text


def test_the_upgrade_removes_the_names_that_earlier_merges_copied(open_ladder):
    open_ladder("Ada", "Zelda", "Zelig").beat("Zelig", "Zelda")
    user = merge("Zelda", "Zelig")
    Member.objects.exclude(merged_into=None).update(merged_into=None, guest_name="Zelda")
    Seat.objects.filter(player=None).update(guest_name="Zelda")
    import_module("tournaments.migrations.0016_stored_merges").remove_copied_names(apps, None)
    assert sorted(map(str, Member.objects.all())) == ["Ada", "Zelda", "Zelda"]
    account_deletion.delete(user, Via.PAGE)
    assert tables_that_hold("zelda") == []


def test_deleting_spares_the_member_who_had_the_address_before(open_ladder):
    ladder, ben = open_ladder("Ada", "Ben"), person("Ben")
    move(ben, "ben@new.example")
    account_deletion.delete(person("Ben"), Via.PAGE)
    assert [row["name"] for row in ladder.rows("standings")] == ["Ada", "Ben"]


def test_a_league_whose_only_organizer_is_gone_takes_no_players(new_ladder):
    new_ladder.configure(joining="open")
    new_ladder.invite("Ada")
    new_ladder.of_league("organizers", email=address("Ben"))
    link, olga = body(new_ladder.get("join-link"))["link"], browser_of(person("Olga"))
    assert "invitations and join links stop" in olga.get("/settings/delete/").text
    submit(olga, "/settings/delete/", sure="on")
    assert refusal(new_ladder.post("accept", "Ada")) == (409, "invitation_closed")
    assert [each.state for each in Invitation.objects.all()] == ["withdrawn"] * 2
    assert Client().get(link).status_code == 404
