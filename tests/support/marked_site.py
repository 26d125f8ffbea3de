"""A site with a unique word in every free-text field, and the people who may read each word."""

from typing import NamedTuple

from django.apps import apps
from django.core import mail

from games.lobby import services as lobby
from games.models import Seat, Terms, Via
from games.play import seats
from splendor_site.accounts.models import Invitation
from splendor_site.accounts.services import api_tokens, people
from splendor_site.channels.webhooks import services as webhooks
from splendor_site.core.audiences import Audience, audience_of
from splendor_site.mail.outbox.delivery import deliver_due
from splendor_site.ops.staff import bans
from splendor_site.portal import account_merge
from tests.support.games import person, play, start_game
from tests.support.leagues import API, Contest, body
from tests.support.pasts import set_league, upload
from tests.support.rest import TAKE
from tournaments.models import League, Member
from tournaments.services import sweep
from tournaments.services.seasons import succession

# Ada and Ben play every game. Cleo is a member who plays none, and Olga organizes.
LEAGUE = {"Ada", "Ben", "Cleo", "Olga", "Operator"}
EVERYONE = {*LEAGUE, "Invitee", "Applicant", "Visitor"}
READERS = {
    Audience.OWNER: {"Ada"},
    Audience.STAFF: {"Operator"},
    Audience.INVITATION: {"Ada", "Invitee", "Operator"},
    Audience.TABLE: {"Ada", "Ben"},
    Audience.TABLE_AND_ORGANIZERS: {"Ada", "Ben", "Olga"},
    Audience.ORGANIZERS: {"Olga"},
    Audience.PLAYER_AND_ORGANIZERS: {"Ada", "Olga"},
    Audience.ROSTER: {"Ada", "Olga"},
    Audience.INVITEE: {"Invitee"},
    Audience.RECIPIENTS: LEAGUE,
    Audience.SENDER_AND_ORGANIZERS: {"Ada", "Olga"},
    Audience.LEAGUE: LEAGUE,
    Audience.LEAGUE_VISITORS: LEAGUE,
    Audience.LEAGUE_VISITORS_AND_INVITED: LEAGUE | {"Invitee"},
    Audience.SEASON_VISITORS: LEAGUE | {"Invitee"},
    Audience.GAME_VISITORS: LEAGUE | {"Invitee"},
}
ADA_WINS, BEN_WINS = {"Ada": (15, 12), "Ben": (9, 9)}, {"Ada": (9, 9), "Ben": (15, 12)}


class Word(NamedTuple):
    field: str
    readers: set[str]


class MarkedSite:
    """One league with a public ladder and private seasons. `emails` has all that were sent."""

    def __init__(self, api, webhook_url, *, is_public):
        self.words, self.emails, self._api, self._is_public = {}, [], api, is_public
        self.staff, self.olga = person("Operator", staff=True), person("Olga")
        self._open_league(webhook_url)
        for contest in (self.ladder, self.private):
            self._rule_on_games(contest)
            self._settle_reports(contest)
        self._fill_league()
        self._run_other_seasons()
        self._play_casually()
        self._send()

    def word(self, field, *, public=False, readers=None):
        """A new word for this field, as in "games.Seat.notes"."""
        model, _, name = field.rpartition(".")
        readers = readers or READERS[audience_of(apps.get_model(model), name)]
        word = f"qz{len(self.words):02}{name.replace('_', '')}"
        self.words[word] = Word(field, EVERYONE if public else readers)
        return word

    def _send(self):
        sweep.run()
        mail.outbox.clear()
        deliver_due()
        self.emails += mail.outbox

    def _reason(self, model):
        return self.word(f"tournaments.{model}.reason")

    def _season(self, *names, public=False, **settings):
        title = self.word("games.Terms.title", public=public)
        settings |= {"name": title, "visibility": "public" if public else "private"}
        contest = Contest(self._api, self.olga, self.league.pk, **settings)
        contest.invite(*names)
        for name in names:
            body(contest.post("accept", name))
        contest.is_public = public
        return contest

    def _open_league(self, webhook_url):
        texts = {
            name: self.word(f"tournaments.League.{name}", public=self._is_public)
            for name in ("name", "description", "house_rules")
        }
        for name in ("description", "house_rules"):
            texts[name] += " " + self.word(
                f"tournaments.League.{name}_html", public=self._is_public
            )
        made = body(self._api(self.olga).post(f"{API}/leagues/", texts), 201)
        self.league = League.objects.get(pk=made["id"])
        for owner, league in ((self.olga, self.league), (person("Ada"), None)):
            for format_ in ("json", "discord", "slack"):
                word = self.word("feeds.Webhook.url", readers={owner.name})
                webhooks.create(owner, webhook_url + word, league, format=format_)
        self.ladder = self._season("Ada", "Ben", "Cleo", public=True, joining="approved")
        self.private = self._season("Ada", "Ben", "Shy")
        people.rename(person("Shy"), self.word("accounts.User.name"))
        set_league(self.ladder, public=self._is_public, listed=True)
        body(self.ladder.post("join", "Applicant"))
        self.private.invite("Invitee", note=self.word("accounts.Invitation.note"))
        self.ladder.start()
        self.private.start()
        self._send()

    def _rule_on_games(self, contest):
        table = contest.beat("Ben", "Ada")
        steps = [
            lambda: contest.rule(table, "dispute", "Ada", self._reason("Dispute")),
            lambda: contest.rule(table, "uphold", reason=self._reason("AuditLine")),
            lambda: contest.report(table, ADA_WINS, reason=self._reason("Result")),
            lambda: contest.report(table, BEN_WINS, reason=self.word("games.Game.stored_ruling")),
            lambda: contest.act_on("Ada", "move", rung=1, reason=self._reason("LadderStep")),
            lambda: contest.act_on("Ada", "penalties", points=1, reason=self._reason("Penalty")),
            lambda: contest.act_on("Ada", "pause", reason=self._reason("AuditLine")),
            lambda: contest.act_on("Ada", "resume"),
        ]
        for step in steps:
            self._send()
            assert step().status_code in {200, 201}

    def _settle_reports(self, contest):
        def answer(report, action, by=None):
            url = f"{API}/reports/{report}/{action}/"
            word = self.word("tournaments.ReportLine.objection") if by else self._reason("Report")
            body(contest.client(by).post(url, {"reason": word}))
            self._send()

        places = [contest.entry["Ben"], contest.entry["Ada"]]
        for ruling, field in (("reject", "Report"), ("count", "Result")):
            word = self.word(f"tournaments.{field}.link", public=contest.is_public)
            link = f"https://example.org/{word}"
            report = body(contest.post("reports", "Ben", places=places, link=link), 201)["id"]
            self._send()
            answer(report, "dispute", "Ada")
            answer(report, ruling)
        answer(report, "dispute", "Ada")

    def _write_to_each_other(self):
        chosen = [Member.objects.get(user=person("Cleo")).pk]
        for route, group, readers in (
            ("announcements", {}, None),
            ("announcements", {"tournament": self.private.id}, {"Ada", "Ben", "Invitee", "Olga"}),
            ("announcements", {"members": chosen}, {"Cleo", "Olga"}),
            ("announcements/test", {}, {"Olga"}),
        ):
            subject, text, html = (
                self.word(f"tournaments.Announcement.{name}", readers=readers)
                for name in ("subject", "text", "text_html")
            )
            sent = self.ladder.of_league(route, subject=subject, text=f"{text} {html}", **group)
            assert sent.status_code in {201, 204}
        text = self.word("tournaments.OrganizerMessage.text")
        body(self.ladder.of_league("messages", "Ada", text=text), 201)

    def _fill_league(self):
        club = self.ladder
        self._write_to_each_other()
        body(club.act_on("Ada", "remind", note=self.word("tournaments.Member.reminder_note")))
        note = self.word("tournaments.OpenTable.note")
        body(club.of_league("open-tables", "Ada", seats=4, note=note), 201)
        title = self.word("tournaments.PastChampion.title", public=self._is_public)
        body(club.of_league("past-champions", name="Ada", year=2020, title=title), 201)
        old = self.word("tournaments.Member.guest_name", public=self._is_public)
        season, link = (
            self.word(f"tournaments.PastGame.{name}", public=self._is_public)
            for name in ("season", "link")
        )
        row = f"2024-01-05,{old},Ben,{season},https://example.org/{link}"
        assert body(upload(club, f"Date,Winner,Loser,Season,Link | {row}"))["id"]
        listed = self.word("tournaments.Member.guest_name")
        body(upload(club, f"Name,Email | {listed},listed@example.org", route="roster"))
        line = Member.objects.get(user=person("Ada")).pk
        household = self.word("tournaments.Member.household")
        body(
            club.organizer.patch(
                f"{API}/members/{line}/",
                {"household": household, "aliases": [self.word("tournaments.Alias.name")]},
            )
        )
        for action in ("pause", "resume"):
            body(club.of_league(action, reason=self._reason("AuditLine")))
            self._send()

    def _run_other_seasons(self):
        for public in (True, False):
            cup = self._season("Ada", "Ben", public=public, format="round_robin", table_size=2)
            cup.start()
            body(cup.report(cup.tables()[0], ADA_WINS, reason=self._reason("Result")))
            body(cup.act_on("Ben", "penalties", points=1, reason=self._reason("Penalty")), 201)
            self._send()
            body(cup.post("close", reason=self._reason("AuditLine")))
            self._send()
            body(cup.post("sign-off"))
        ended = self._season("Ada", "Ben", public=True)
        ended.start()
        concern = {"text": self.word("tournaments.Concern.text", readers={"Ada", "Olga"})}
        url = f"{API}/tables/{ended.challenge('Ben', 'Ada')['id']}/concerns/"
        body(ended.client("Ada").post(url, concern), 201)  # Ada finds it in her export.
        body(ended.act_on("Ben", "disqualify", reason=self._reason("Disqualification"), annul=True))
        self._send()
        dropped = self._season("Ada")
        dropped.configure(name=self.word("tournaments.AuditLine.detail"))
        season = self.league.tournaments.get(pk=dropped.id)
        succession.delete(season, by=self.olga, reason=self._reason("AuditLine"))

    def _play_casually(self):
        ada, ben = person("Ada"), person("Ben")
        game = start_game(ada, ben, visibility="public")
        seats.say(game.seat_at(0), self.word("games.Remark.text"))
        notes = {"notes": self.word("games.Seat.notes")}
        body(self._api(ada).patch(f"{API}/games/{game.pk}/seat/", notes))
        play(game, TAKE)
        api_tokens.issue(ada, self.word("accounts.ApiToken.name"))
        lobby.propose(ada, [ada.email, person("Invitee").email], Terms())
        invited = Invitation.objects.filter(seat__isnull=False)
        invited.update(name=self.word("accounts.Invitation.name"))
        lobby.resign((ended := start_game(ada, person("Gone"))).seat_at(1), Via.API)
        guest = Seat.objects.filter(game=ended, index=1)
        guest.update(player=None, guest_name=self.word("games.Seat.guest_name"))
        bans.ban(person("Banned"), by=self.staff, reason=self.word("accounts.Ban.reason"))
        reason = self.word("accounts.Merge.reason")
        account_merge.merge_as_staff(ben, person("Second"), by=self.staff, reason=reason)
