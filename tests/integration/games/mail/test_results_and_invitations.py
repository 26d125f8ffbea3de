"""Results say why a game was won and what it changed. Invitations say who asks, and for when."""

from datetime import UTC, datetime

import pytest

from games import rules, selectors
from games.lobby import services as lobby
from games.models import Game, Via
from games.presenting import results
from tests.support.games import play, play_out, run_out, sensible_move, start_game
from tests.support.page_reader import mail_to
from tests.support.rest import create, url


@pytest.mark.parametrize(
    ("points", "cards", "places", "said"),
    [
        ((16, 14), (9, 12), (1, 2), "You won 16–14"),
        ((14, 16), (9, 12), (2, 1), "Ben won 16–14"),
        (
            (15, 15),
            (18, 15),
            (2, 1),
            "Ben won 15–15, with fewer cards (15 to 18)",
        ),
        (
            (15, 15),
            (9, 9),
            (1, 1),
            "Ada and Ben share the win 15–15",
        ),
    ],
)
def test_a_result_gives_the_score_and_any_tie_break(game, points, cards, places, said):
    winners = tuple(seat for seat, place in enumerate(places) if place == 1)
    outcome = rules.Outcome(rules.Termination.PRESTIGE, points, cards, places, winners)
    seen = selectors.sight(game, game.seat_at(0))
    assert (str(results.headline(seen, outcome)), results.ending(seen, outcome)) == (said, "")


def test_a_win_by_resignation_or_on_time_says_so(ada, ben, deliver, clock):
    lobby.resign(start_game(ada, ben).seat_at(1), Via.PAGE)
    mails = deliver()
    assert mail_to(mails, ada.email)[-1].body.startswith("You won. Ben resigned.\n")
    assert mail_to(mails, ben.email)[-1].body.startswith("Ada won. You resigned.\n")
    run_out(start_game(ada, ben), clock)
    assert mail_to(deliver(), ben.email)[-1].body.startswith("You won. Ada ran out of time.\n")


@pytest.mark.full
def test_someone_who_resigned_gets_the_result_without_the_moves(ada, ben, cleo, deliver):
    game = start_game(ada, ben, cleo)
    lobby.resign(play(game, sensible_move(game)).seat_at(0), Via.PAGE)
    play_out(game)
    mails = deliver()
    [hers], [his] = (mail_to(mails, each.email) for each in (ada, ben))
    assert "You resigned." in hers.body
    assert ("THE LAST MOVES" in hers.body, "THE LAST MOVES" in his.body) == (False, True)


def test_a_seasons_result_has_the_club_and_the_new_rank_and_rating(season, deliver):
    season("round_robin", ["Ada", "Ben", "Cleo", "Dev"], online=True, table_size=2).start()
    game = selectors.games().get(pk=Game.objects.earliest("pk").pk)
    winner, loser = game.lineup
    lobby.resign(loser, Via.API)
    [mail] = (each for each in mail_to(deliver(), winner.player.email) if "result" in each.subject)
    where = f"(The Club, result of game {game.pk})"
    assert mail.subject == f"You won against {loser}. Your rank: 1 {where}"
    said = "Your rank is now 1 of 4 in Winter. Your rating is 1516 (+16 for this game)."
    assert said in mail.body
    assert f"The Club · Winter · Game {game.pk}" in mail.body


@pytest.mark.parametrize(
    ("starts_at", "said"),
    [
        (
            datetime(2035, 3, 5, 18, tzinfo=UTC).isoformat(),
            "It starts on Monday 5 March, 18:00 UTC",
        ),
        (None, "The start date is not set yet."),
    ],
)
def test_a_seasons_invitation_has_the_club_and_the_start(season, deliver, starts_at, said):
    season("swiss", [], online=True, starts_at=starts_at).invite("Ada")
    [mail] = deliver()
    assert mail.subject == "The Club invites you to play Splendor in Winter"
    assert said in mail.body
    assert said in mail.alternatives[0].content


def test_only_the_host_learns_which_address_declined(api, ada, ben, cleo, deliver):
    game = create(api(ada), ada, ben, cleo).json()["id"]
    api(ben).post(url(game, "accept"))
    api(cleo).post(url(game, "decline"))
    mails = deliver()
    assert f"{cleo.email} declined" in mail_to(mails, ada.email)[-1].body
    assert "An invited player declined" in mail_to(mails, ben.email)[-1].body
