import pytest

from games import selectors
from games.lobby import services as lobby
from games.models import Bot, Game, Via
from splendor_site.accounts.models import Invitation
from tests.support.games import fresh, start_game
from tests.support.page_reader import by_link, link_in, mail_to, page_for


@pytest.fixture
def resigned(game, deliver):
    lobby.resign(game.seat_at(1), Via.PAGE)
    deliver()
    return fresh(game)


def test_a_rematch_starts_once_both_have_asked_for_it(resigned, ada, ben, deliver):
    adas, again, bens = page_for(ada, resigned), page_for(ada, resigned), page_for(ben, resigned)
    waiting = adas.submit("Rematch")
    assert waiting.text("h1") == "Waiting for everyone to accept"
    assert ben.email not in waiting.html
    assert len(mail_to(deliver(), ben.email)) == 1
    again.submit("Rematch")
    assert resigned.rematches.get().is_waiting
    bens.submit("Rematch")
    assert resigned.rematches.get().is_active


def test_a_known_opponent_has_their_name_while_the_rematch_waits(resigned, ada):
    assert page_for(ada, resigned).submit("Rematch").texts(".row") == ["Ada Joined", "Ben Invited"]
    dashboard = page_for(ada, "/").text()
    assert "Against Ben Not everyone has accepted" in dashboard
    assert "Player 2" not in dashboard


def test_the_finished_game_says_how_its_rematch_stands_and_leads_to_it(resigned, ada, ben):
    versions = [selectors.version(resigned)]

    def said_to(player):
        versions.append(selectors.version(resigned))
        return page_for(player, resigned).text("#rematch")

    assert (
        by_link(resigned, 0).submit("Rematch").text("#rematch") == "The rematch is waiting for Ben."
    )
    assert said_to(ben) == "Ada asks for a rematch."
    by_link(resigned, 1).submit("Accept the rematch")
    assert said_to(ada) == "The rematch has started."
    rematch = resigned.rematches.get()
    lobby.resign(rematch.seat_at(0), Via.API)
    assert said_to(ada) == "The rematch is over."
    assert page_for(ada, resigned).follow("Go to the rematch").path == rematch.get_absolute_url()
    assert len(set(versions)) == 4  # So an open page follows each step.


def test_a_seats_link_gives_no_way_into_the_rematch_but_has_one_mailed(resigned, ada, deliver):
    page = by_link(resigned, 0).submit("Rematch")
    deliver()
    page = page.submit("Email me its link")
    rematch = fresh(resigned.rematches.get())
    assert not any(seat.token in page.html for seat in rematch.seats.all())
    [mail] = deliver()
    assert (mail.to, link_in(mail)) == ([ada.email], rematch.seat_of(ada).link)
    page.submit("Email me its link")
    assert deliver() == []


def test_against_bots_the_rematch_is_said_to_have_started(ada):
    game = start_game(ada, Bot.EASY)
    lobby.resign(game.seat_at(0), Via.API)
    assert by_link(game, 0).submit("Rematch").text("#rematch") == "The rematch has started."


def test_a_stale_page_does_not_bring_back_a_rematch_that_was_called_off(resigned):
    adas, bens = by_link(resigned, 0).submit("Rematch"), by_link(resigned, 1)
    lobby.decline(Invitation.objects.get())
    for page in (adas.submit("Email me its link"), bens.submit("Accept the rematch")):
        assert page.text(".notice") == "That rematch was cancelled."
        assert page.offers("Rematch")
    assert not Game.objects.filter(ended_at=None).exists()


def test_there_is_no_rematch_before_the_end(client, game):
    page = client.post(f"{game.seat_at(0).link}rematch/", follow=True)
    assert "once the game is over" in page.text
    assert not game.rematches.exists()


def test_a_rematch_says_that_it_is_one_and_who_declined(resigned, ada, ben, deliver):
    page_for(ada, resigned).submit("Rematch")
    [invitation] = mail_to(deliver(), ben.email)
    assert invitation.subject == "Ada invites you to a rematch of Splendor"
    bens, stale = by_link(resigned, 1), by_link(resigned, 1)
    assert bens.submit("Decline").text("#rematch") == "You declined the rematch."
    assert "That rematch was cancelled." in stale.submit("Decline").text()
    assert page_for(ada, resigned).text("#rematch") == "Ben declined the rematch."
    [told] = deliver()
    assert (told.to, told.body.splitlines()[0]) == ([ada.email], "Ben declined the rematch.")


def test_a_rematch_that_was_accepted_cannot_be_declined_from_a_stale_page(resigned, ada):
    page_for(ada, resigned).submit("Rematch")
    stale = by_link(resigned, 1)
    by_link(resigned, 1).submit("Accept the rematch")
    stale.submit("Decline")
    assert resigned.rematches.get().is_active
