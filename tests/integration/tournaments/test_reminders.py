"""An organizer's reminder to a player."""

from datetime import timedelta

from splendor_site.mail.outbox.models import Recipient
from tests.support.leagues import address, body, refusal
from tests.support.paced import duel, move
from tests.support.pages import page, submit


def test_one_email_has_the_note_and_every_waiting_game(season, deliver, ada):
    contest = season("round_robin", ["Ada", "Ben", "Cleo"], online=True, table_size=2)
    contest.start(["Ada", "Ben"])
    body(contest.post("tables", entries=[contest.entry["Ada"], contest.entry["Cleo"]]), 201)
    deliver()
    waiting = [seat for seat in ada.seats.all() if seat.index == seat.game.to_move]
    body(contest.act_on("Ada", "remind", note="Please <b>move</b> & win"))
    [mail] = deliver()
    assert (mail.to, "waiting for you" in mail.subject) == ([address("Ada")], True)
    assert "Please <b>move</b> & win" in mail.body
    assert "<b>move" not in mail.alternatives[0].content
    assert waiting
    assert all(seat.link in mail.body for seat in waiting)
    line = body(contest.of_league("audit", "Ben"))["results"][0]
    assert (line["act"], line["reason"]) == ("entry.reminded", "")


def test_a_player_is_reminded_once_a_day_at_most(season, deliver, clock, office, staff):
    contest, _game = duel(season)
    deliver()
    url = page("remind", contest.entry["Ada"])
    assert "Reminder sent to Ada." in submit(office, url)
    clock.shift(timedelta(hours=23))
    again = contest.act_on("Ada", "remind")
    assert (refusal(again), 3500 < int(again["Retry-After"]) <= 3600) == ((429, "reminded"), True)
    refused = office.post(url, {"note": "Hello again"}).text
    assert ("reminded in the last day" in refused, "Hello again" in refused) == (True, True)
    assert "reminded in the last day" in office.get(url, follow=True).text
    [mail] = deliver()
    assert f"{staff.name} asks you to make your move." in mail.body
    assert "several games" not in mail.body
    clock.shift(timedelta(hours=1))
    body(contest.act_on("Ada", "remind"))
    assert len(deliver()) == 1


def test_with_no_waiting_game_only_a_note_is_sent(season, deliver, office):
    contest, game = duel(season)
    deliver()
    assert "nothing was sent" in submit(office, page("remind", contest.entry["Ben"]))
    body(contest.act_on("Ben", "remind", note="Are you there?"))
    body(contest.act_on("Ada", "remind"))
    move(game)
    [mail] = (mail for mail in deliver() if "reminder" in mail.subject)
    assert (mail.to, "Are you there?" in mail.body) == ([address("Ben")], True)


def test_only_an_organizer_reminds_and_only_a_player_whom_email_reaches(season, deliver):
    contest, _game = duel(season)
    contest.invite("Cleo")
    deliver()
    assert contest.act_on("Ada", "remind", by="Ben").status_code == 403
    assert refusal(contest.act_on("Ada", "remind", note="x" * 501)) == (400, "invalid")
    assert refusal(contest.act_on("Cleo", "remind")) == (409, "not_playing")
    Recipient.objects.update_or_create(
        email=address("Ada"), defaults={"stopped_at": "2020-01-01T00:00Z"}
    )
    assert refusal(contest.act_on("Ada", "remind")) == (409, "unreachable")
