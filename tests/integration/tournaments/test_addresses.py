"""A player who changes their email address stays one person in their leagues."""

import pytest
from django.test import Client

from games.lobby import services as lobby
from games.models import Terms
from splendor_site.accounts.models import Address, User
from splendor_site.accounts.services import addresses, people
from splendor_site.mail.outbox import recipients
from tests.support.games import fresh, person
from tests.support.identity import move
from tests.support.leagues import API, Contest, address, body
from tests.support.pages import browser_of, page, submit
from tests.support.sign_in import link_in
from tournaments.models import Entry, Member
from tournaments.services.core import roster

NEW = "ben@new.example"


def invitations(deliver):
    return {mail.to[0]: link_in(mail) for mail in deliver() if "invite" in mail.subject}


@pytest.mark.parametrize("way", ["roster", "old address", "next season", "roster, address reused"])
def test_an_invitation_reaches_the_present_address_and_keeps_the_rating(
    open_ladder, api, staff, deliver, way
):
    first, ben = open_ladder("Ada", "Ben"), person("Ben")
    first.beat("Ben", "Ada")
    first.standings()
    move(ben, NEW)
    if "reused" in way:
        people.account_for(address("Ben"))
    accounts = User.objects.count()
    if way == "next season":
        body(first.post("close"))
        body(first.post("sign-off"))
        second = first.successor()
    else:
        second = Contest(api, staff, first.league)
        asked = {"roster": True} if "roster" in way else {"emails": [address("Ben")]}
        body(second.post("entries", **asked), 201)
    links = invitations(deliver)
    assert links.keys() - {address("Ada")} == {NEW}
    assert [row["id"] for row in body(api(ben).get(f"{API}/tournaments/invitations/"))["results"]]
    assert NEW in submit(Client(), links[NEW])  # The form for a sign-in link.
    member = Entry.objects.get(tournament=second.id, state="active").member
    assert (member.user, member.rating, User.objects.count()) == (ben, 1516, accounts)
    shown = browser_of(staff).get(page("players", second.id)).text
    assert (NEW in shown) == ("reused" in way)


@pytest.mark.parametrize("when", ["before", "after"])
def test_someone_who_is_only_on_the_roster_keeps_their_line(api, staff, ben, deliver, when):
    contest = Contest(api, staff)
    line = roster.by_address(staff.leagues_organized.get(), [ben.email])[ben.email]
    if when == "before":
        move(ben, NEW)
    body(contest.post("entries", roster=True), 201)
    if when == "after":
        move(ben, NEW)
    assert list(invitations(deliver)) == [NEW]
    body(api(ben).post(contest.url("accept")))
    assert list(Member.objects.values_list("pk", "user")) == [(line.pk, ben.pk)]
    assert people.owner_of(address("Ben")) is None


def test_inviting_again_and_approving_find_the_same_account(new_ladder, api, ben, cleo, deliver):
    new_ladder.configure(joining="approved")
    new_ladder.invite("Ben")
    body(new_ladder.post("decline", "Ben"))
    token = body(new_ladder.get("join-link"))["link"].split("/")[-2]
    new_ladder.entry["Cleo"] = body(new_ladder.post("join", "Cleo", token=token))["id"]
    move(ben, NEW)
    move(cleo, "cleo@new.example")
    body(new_ladder.act_on("Ben", "invite-again"))
    submit(Client(), invitations(deliver)[NEW])
    body(new_ladder.act_on("Cleo", "approve"))
    assert [row["player"] for row in new_ladder.rows("entries")] == [ben.pk, cleo.pk]


def test_an_invitation_that_bounced_is_sent_to_the_new_address_and_answered_from_there(
    ada, ben, reply_address, sent, reply
):
    recipients.mark_bounced(ben.email, "No such user")
    game = lobby.propose(ada, [ada.email, ben.email], Terms())
    assert sent() == []
    move(ben, NEW)
    [mail] = sent()
    assert mail["To"] == NEW
    reply(mail, "accept")
    assert {seat.player for seat in fresh(game).lineup} == {ada, ben}


@pytest.mark.parametrize("bounces", [False, True])
def test_an_invitation_to_a_second_address_goes_where_their_email_works(
    new_ladder, ben, deliver, bounces
):
    addresses.make_primary(Address.objects.create(user=ben, email=NEW))
    if bounces:
        recipients.mark_bounced(NEW, "No such user")
    new_ladder.invite("Ben")
    assert list(invitations(deliver)) == [address("Ben") if bounces else NEW]
