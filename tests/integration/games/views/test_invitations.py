from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from games import selectors
from games.clocks import timeouts
from games.models import Game
from games.replies import inbox
from splendor_site.accounts.models import Invitation, User
from splendor_site.accounts.services import invitations
from splendor_site.mail.outbox import recipients
from tests.support.page_reader import link_in, mail_to, page_for, visit
from tests.support.replying import report

GUEST = "guest@example.org"


def invite(host, addresses=GUEST, **chosen):
    return page_for(host, "/games/new/").submit("Create game", opponents=addresses, **chosen)


def days_on(days):
    return time_machine.travel(timezone.now() + timedelta(days=days))


def test_an_invited_stranger_accepts_and_the_game_starts_with_the_chosen_clock(ada, deliver):
    invite(ada, turn_seconds=3600, on_timeout="autoplay")
    [mail] = deliver()
    question = page_for(None, link_in(mail))
    assert User.objects.count() == 1
    board = question.submit("Accept", name="Gus")
    assert "Move within 1 hour. If your time runs out, a simple move" in board.text("#about")
    assert "Gus" in page_for(ada, Game.objects.get()).text("#players")


def test_until_they_accept_a_person_gets_one_invitation_and_one_nudge(ada, deliver):
    invite(ada)
    subjects = []
    for day in range(16):
        with days_on(day):
            subjects += [mail.subject for mail in mail_to(deliver(), GUEST)]
    invited = "Ada invites you to a game of Splendor"
    assert subjects == [invited, f"Reminder: {invited}"]


def test_a_second_invitation_takes_the_place_of_the_nudge_and_a_third_says_it_is_held(ada, deliver):
    *mailed, third = (invite(ada) for _ in range(3))
    assert [each.texts(".tag") for each in mailed] == [["Joined", "Invited"]] * 2
    assert third.texts(".tag") == ["Joined", "Not delivered"]
    assert "Not sent: earlier invitations" in third.text()
    first, second = deliver()
    assert link_in(first) != link_in(second)
    with days_on(5):
        assert deliver() == []
        page_for(None, link_in(second)).submit("Accept", name="Gus")
        assert sum("invites you" in mail.subject for mail in deliver()) == 1
        assert page_for(ada, third.path).texts(".tag") == ["Joined", "Invited"]


def test_an_invitation_that_replaces_a_withdrawn_one_arrives(ada, deliver):
    mistake = invite(ada)
    deliver()
    mistake.follow("Cancel the game").submit("Cancel the game")
    invite(ada)
    [mail] = mail_to(deliver(), GUEST)
    assert page_for(None, link_in(mail)).offers("Accept")


def test_the_host_is_told_once_of_an_invitation_that_bounces(ada, deliver):
    lobby = invite(ada)
    [mail] = deliver()
    before = selectors.version(Game.objects.get())
    inbox.receive(report(mail.extra_headers["Message-ID"], "5.1.1", "550 5.1.1 No", GUEST))
    assert selectors.version(Game.objects.get()) != before
    assert "Not delivered Our emails do not reach this address." in page_for(ada, lobby.path).text()
    assert f"{GUEST} did not get the email" in page_for(ada, "/").text()
    told = []
    for day in (0, 0, 5, 5):
        with days_on(day):
            timeouts.sweep()
            told += deliver()
    assert [(each.to, f"email to {GUEST} bounced" in each.body) for each in told] == [
        ([ada.email], True)
    ]
    assert invite(ada).texts(".tag") == ["Joined", "Not delivered"]


def test_an_invitation_that_cannot_leave_is_not_shown_as_made(ada, ben, deliver):
    recipients.stop(ben.email)
    assert "has unsubscribed" in invite(ada, ben.email).text()
    lobby = invite(ada)
    with days_on(0.1):
        assert "has not arrived yet" in page_for(ada, lobby.path).text()
        deliver()
        assert page_for(ada, lobby.path).texts(".tag") == ["Joined", "Invited"]


def test_the_dashboard_names_the_invited_as_the_host_did_and_shows_others_no_address(ada, cleo):
    invite(ada, f"Gus <{GUEST}>, other@example.org, {cleo.email}")
    page_for(cleo, Invitation.objects.get(email=cleo.email)).submit("Accept")
    assert f"Against Gus {GUEST}, other@example.org and Cleo" in page_for(ada, "/").text()
    assert "Against Ada, Gus and someone invited" in page_for(cleo, "/").text()


def test_an_organizer_sees_whose_invitation_was_not_mailed(ada, api):
    client = api(ada)
    league = client.post("/api/v1/leagues/", {"name": "Club"}).json()["id"]
    for _ in range(2):
        invite(ada)
    made = {"name": "Spring", "format": "ladder"}
    season = client.post(f"/api/v1/leagues/{league}/tournaments/", made).json()["id"]
    client.post(f"/api/v1/tournaments/{season}/entries/", {"emails": ["a@example.org", GUEST]})
    rows = page_for(ada, reverse("tournaments:players", args=[season])).texts("li.row")
    assert ["Not sent" in row for row in rows] == [True, False]
    assert rows[0].startswith(GUEST)


def test_whoever_has_answered_gets_no_nudge(ada, deliver):
    invite(ada)
    assert "declined" in page_for(None, link_in(deliver()[0])).submit("Decline").text("h1")
    with days_on(5):
        assert mail_to(deliver(), GUEST) == []
    assert Game.objects.get().status == "cancelled"


def test_an_invited_players_name_is_not_shown_until_they_accept(ada, ben, cleo):
    lobby = invite(ada, f"{ben.email}, {cleo.email}")
    assert "Ben" not in lobby.text() + page_for(ada, "/").text()
    page_for(cleo, Invitation.objects.get(email=cleo.email)).submit("Accept")
    assert "Cleo" in page_for(ada, lobby.path).text()
    seen_by_cleo = page_for(cleo, lobby.path).text()
    assert "Ben" not in seen_by_cleo
    assert ben.email not in seen_by_cleo


def test_a_withdrawn_invitation_cannot_be_accepted_and_brings_no_nudge(ada, deliver):
    lobby = invite(ada)
    question = page_for(None, link_in(deliver()[0]))
    assert "was cancelled" in lobby.follow("Cancel the game").submit("Cancel the game").text("h1")
    assert "cancelled" in question.submit("Accept").text("h1")
    with days_on(5):
        assert mail_to(deliver(), GUEST) == []


def test_an_invitation_expires_and_the_host_is_told(ada, deliver):
    invite(ada)
    question = page_for(None, link_in(deliver()[0]))
    with days_on(15):
        assert "expired" in question.submit("Accept").text("h1")
        timeouts.sweep()
        [mail] = deliver()
    assert mail.to == [ada.email]
    assert "Not everyone answered in time" in mail.body


def use_up_the_day(host):
    addresses = [f"guest{number}@example.org" for number in range(99)]
    invitations.invite(host, addresses, Invitation.Kind.GAME)
    assert invite(host, "hundredth@example.org").path != "/games/new/"


def test_a_player_invites_100_new_addresses_a_day(ada, ben):
    use_up_the_day(ada)
    refused = invite(ada)
    assert "100 new email addresses a day" in refused.text("[role=alert]")
    assert refused.text("textarea") == GUEST
    assert invite(ada, ben.email).text("h1") == "Waiting for everyone to accept"
    with days_on(1.01):
        assert invite(ada).text("h1") == "Waiting for everyone to accept"


def test_staff_invite_more(staff):
    use_up_the_day(staff)
    assert invite(staff).text("h1") == "Waiting for everyone to accept"


@pytest.mark.parametrize(
    "addresses",
    ["", "nobody", "ada@example.org", "a@x.org a@x.org", "a@x.org b@x.org c@x.org d@x.org"],
)
def test_a_wrong_list_of_addresses_is_explained_and_invites_nobody(ada, addresses):
    assert invite(ada, addresses).text(".errorlist, [role=alert]")
    assert not Invitation.objects.exists()


def test_a_stranger_can_sign_up_only_once_the_operator_opens_the_site(settings, deliver):
    def ask():
        return page_for(None, "/sign-in/").submit("Email me a code", email=GUEST)

    closed = ask()
    assert deliver() == []
    settings.SIGN_UP = "open"
    opened = ask()
    assert opened.text() == closed.text()
    assert visit(opened.client, link_in(deliver()[0])).submit("Sign in").offers("New game")


def test_calling_off_from_a_stale_page_does_not_resign_a_game_that_has_started(ada, ben):
    question = invite(ada, ben.email).follow("Cancel the game")
    page_for(ben, Invitation.objects.get()).submit("Accept")
    assert "it was not cancelled" in question.submit("Cancel the game").text()
    assert Game.objects.get().is_active
