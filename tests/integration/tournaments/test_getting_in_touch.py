"""The note in an invitation, writing to the organizers, and disputing without signing in."""

import re
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from splendor_site.portal import account_deletion
from tests.support.games import person
from tests.support.leagues import API, Contest, address, body, refusal
from tests.support.pages import browser_of, fill_in, page, submit
from tests.support.pasts import set_league, upload
from tournaments.models import Dispute, OrganizerMessage
from tournaments.services.people import organizer_messages

NOTE = "It is <Olga> from the café.\nJoin us!"


def noted(mails):
    return sorted(mail.to[0] for mail in mails if NOTE in mail.body)


def link_in(mails, name, pattern):
    texts = " ".join(mail.body for mail in mails if mail.to == [address(name)])
    return re.findall(pattern, texts)[-1]


def test_an_invitation_carries_only_its_own_note(api, db, deliver):
    contest = Contest(api, person("Olga"))
    contest.invite("Ida", note=NOTE)
    contest.invite("Jo")
    mails = deliver()
    assert noted(mails) == [address("Ida")]
    shown = Client().get(link_in(mails, "Ida", r"/tournaments/invitation/\S+")).text
    assert "&lt;Olga&gt; from the café.<br>Join us!" in shown
    body(contest.post("decline", "Ida"))
    body(contest.act_on("Ida", "invite-again"))
    body(upload(contest, f"Name,Email | Kit,{address('Kit')}", route="roster"))
    body(contest.post("entries", roster=True, note=NOTE), 201)
    assert contest.of_league("organizers", email=address("Lea"), note=NOTE).status_code == 204
    assert noted(deliver()) == [address(name) for name in ("Ida", "Kit", "Lea")]


def test_the_pages_that_invite_take_a_note(api, db, deliver):
    contest, olga = Contest(api, person("Olga")), browser_of(person("Olga"))
    body(upload(contest, f"Name,Email | Kit,{address('Kit')}", route="roster"))
    fill_in(olga, page("new-tournament", contest.league), note=NOTE)
    submit(olga, page("enter-roster", contest.id), note=NOTE)
    submit(olga, page("organize", contest.id), emails=address("Ida"), note=NOTE)
    assert noted(deliver()) == [address(name) for name in ("Ida", "Kit", "Kit")]


def test_the_next_season_takes_a_note(api, staff, deliver):
    contest = Contest(api, staff, format="round_robin", table_size=2)
    contest.admit("Ada", "Ben")
    contest.start()
    contest.play_on()
    body(contest.post("sign-off"))
    body(contest.post("next-season", name="Spring", note=NOTE), 201)
    assert noted(deliver()) == [address("Ada"), address("Ben")]


def test_a_member_writes_to_the_organizers_within_a_limit(
    open_ladder, staff, office, deliver, time_machine
):
    club, ada = open_ladder("Ada", "Ben"), browser_of(person("Ada"))
    deliver()
    url = page("write-to-organizers", club.league)
    assert url in ada.get(page("league", club.league)).text
    assert staff.email not in ada.get(url).text + submit(ada, url, text="When do we start?")
    assert "already sent" in submit(ada, url, text="When do we start?")
    [mail] = deliver()
    assert (mail.to, mail.reply_to) == ([staff.email], [address("Ada")])
    assert "When do we start?" in mail.body
    assert "When do we start?" in office.get(page("messages", club.league)).text
    assert club.of_league("messages", "Ben").status_code == 403
    sent = [club.of_league("messages", "Ada", text=f"And {n}?").status_code for n in range(5)]
    assert sent == [201] * 4 + [429]
    time_machine.move_to(timezone.now() + timedelta(hours=25))
    body(club.of_league("messages", "Ada", text="Hello?"), 201)
    account_deletion.delete(person("Ada"), "page")
    assert not OrganizerMessage.objects.exists()


def test_visitors_write_only_to_a_public_league_and_crowd_out_no_member(
    open_ladder, api, deliver, monkeypatch
):
    monkeypatch.setattr(organizer_messages, "FROM_ALL_OUTSIDERS", 2)
    club = open_ladder("Ada", "Ben")
    url, route = page("write-to-organizers", club.league), f"{API}/leagues/{club.league}/messages/"
    asking = {"text": "Can I join?", "email": address("Vic")}
    assert api().post(route, asking).status_code == 401
    assert "sign-in" in Client().post(url, asking)["Location"]
    assert club.of_league("messages", "Zed", text="Hi").status_code == 404
    set_league(club, public=True)
    deliver()
    assert refusal(api().post(route, {"text": "Hi"})) == (400, "invalid")
    assert "Sent to the organizers." in submit(Client(), url, **asking)
    [mail] = deliver()
    assert (mail.reply_to, "not checked" in mail.body) == ([address("Vic")], True)
    body(api().post(route, asking | {"email": address("Wes")}), 201)
    assert refusal(club.of_league("messages", "Zed", text="Hi")) == (429, "too_many_messages")
    body(club.of_league("messages", "Ada", text="Hi"), 201)


def test_a_player_disputes_from_the_result_email_or_the_board(open_ladder, staff, deliver):
    club = open_ladder("Ada", "Ben")
    table = club.beat("Ben", "Ada")
    link = link_in(deliver(), "Ada", r"/play/\S+/dispute/")
    assert link in Client().get(link.removesuffix("dispute/")).text
    assert Client().get(link).status_code == 200
    assert not Dispute.objects.exists()
    assert "You have disputed the result." in submit(Client(), link, reason="A slip")
    [mail] = deliver()
    assert mail.to == [staff.email]
    assert re.search(r'Ada disputes this result.*"A slip"', mail.body)
    assert browser_of(staff).get(f"/games/{table['game']}/dispute/").status_code == 403
    body(club.rule(table, "replay"))
    assert "was restarted" in Client().post(link, {"reason": "Again"}).text


def in_person(api, staff):
    """Cleo has an address on the roster, and no account."""
    contest = Contest(api, staff, format="swiss", table_size=3, in_person=True, rounds=2)
    contest.admit("Ada", "Ben")
    contest.invite("Cleo")
    contest.start()
    places = list(contest.entry.values())
    return contest, body(contest.post("reports", "Ada", places=places), 201)["id"]


def test_the_third_player_disputes_a_report_that_already_counts(api, staff, deliver):
    contest, report = in_person(api, staff)
    deliver()
    body(contest.client("Ben").post(f"{API}/reports/{report}/confirm/"))
    link = link_in(deliver(), "Cleo", r"/reports/link/\S+")
    assert 'value="dispute"' in Client().get(link).text
    submit(Client(), link, do="dispute", reason="I was second")
    assert [each.reason for each in Dispute.objects.all()] == ["I was second"]
    assert any("I was second" in mail.body for mail in deliver() if mail.to == [staff.email])


def test_the_organizer_learns_who_disputes_a_report_and_why(api, staff, deliver):
    contest, report = in_person(api, staff)
    body(contest.client("Ben").post(f"{API}/reports/{report}/dispute/"))
    body(contest.client("Cleo").post(f"{API}/reports/{report}/dispute/", {"reason": "I won"}))
    [said] = [mail.body for mail in deliver() if "needs your decision" in mail.subject]
    assert "Ben disputes it, and gave no reason." in said
    assert 'disputes it: "I won"' in said


def test_whoever_played_in_person_reads_the_log(api, staff):
    contest, _report = in_person(api, staff)
    body(upload(contest, f"Name,Email | Kit,{address('Kit')}", route="roster"))
    cleo, log = browser_of(person("Cleo")), page("audit", contest.league)
    assert log in cleo.get(page("tournament", contest.id)).text
    assert "Started the season" in cleo.get(log).text
    assert body(contest.of_league("audit", "Cleo"))["results"]
    assert contest.of_league("audit", "Kit").status_code == 404
