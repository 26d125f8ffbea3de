"""The objects that the API is fuzzed against: some of every kind, in different states."""

from collections import defaultdict
from datetime import timedelta

from django.apps import apps
from django.db import connection, models
from django.utils import timezone
from rest_framework.test import APIClient

from splendor_site.accounts.models import Ticket
from splendor_site.accounts.services import addresses, api_tokens, people
from tests.support import pasts
from tests.support.games import person, play_out, start_game
from tests.support.leagues import API, Contest, address
from tests.support.pushing import Browser
from tests.support.reviews import reviewed
from tournaments.models import Tournament
from tournaments.services import sweep

PLAYERS = ("Ada", "Ben", "Cleo", "Dev")
IDS_PER_TABLE = 10_000
WEBHOOK_URL = "https://hooks.example.org/splendor"
PUSH_URL = "https://push.example.org/send"
HISTORY = "Date,Player 1,Score 1,Player 2,Score 2\n2024-01-15,{},15,{},12\n"


def separate_id_ranges():
    """Give each table its own range of ids, so that an id of the wrong kind finds nothing.

    On both databases, a rollback undoes this.
    """
    numbered = [each for each in apps.get_models() if isinstance(each._meta.pk, models.AutoField)]
    with connection.cursor() as cursor:
        for number, model in enumerate(numbered, start=1):
            table, column, first = (
                model._meta.db_table,
                model._meta.pk.column,
                number * IDS_PER_TABLE,
            )
            if connection.vendor == "postgresql":
                cursor.execute(f'ALTER TABLE "{table}" ALTER "{column}" RESTART WITH {first}')
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, first])


def client_of(user):
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {api_tokens.issue(user, 'setup')}")
    return client


class World:
    """Olga is staff and organizes the club. Ada, Ben, Cleo and Dev play in it, and Eli does not.

    `ids[kind][name]` is an object's id. The kind is what stands before `{id}` in its routes.
    """

    def __init__(self):
        separate_id_ranges()
        self.ids = defaultdict(dict)
        self.users = {name: person(name) for name in (*PLAYERS, "Eli", "Finn", "Gus", "Hana")}
        self.users["Olga"] = person("Olga", staff=True)
        self.keys = {name: api_tokens.issue(user, "fuzz") for name, user in self.users.items()}
        self.contests = {}
        self._add_leagues()
        self._add_accounts()
        self._add_games()
        self._add_ladder()
        self._add_seasons_to_start()
        self._add_seasons_under_way()
        self._add_seasons_played_out()
        self._add_club_life()
        sweep.run()

    def send(self, caller, method, path, **body):
        """Make a request that must succeed, and return its JSON."""
        client = APIClient(headers={"Authorization": f"Bearer {self.keys[caller]}"})
        response = getattr(client, method)(f"{API}/{path}/", body)
        assert response.status_code < 300, (path, response.content)
        return response.json() if response.content else None

    def post(self, caller, path, /, **body):
        return self.send(caller, "post", path, **body)

    def rows(self, caller, path):
        return self.send(caller, "get", path)["results"]

    def entries(self, tournament, *names):
        return [self.contests[tournament].entry[name] for name in names]

    def _tournament(self, name, players=PLAYERS, **settings):
        contest = Contest(client_of, self.users["Olga"], self.club, name=name, **settings)
        contest.admit(*players)
        self.contests[name], self.ids["tournaments"][name] = contest, contest.id
        return contest

    def _add_leagues(self):
        settings = {"public": True, "listed": True, "admits_bots": True}
        club = self.post("Olga", "leagues", name="Club", counts_reported_games=True, **settings)
        self.club, paused = club["id"], self.post("Olga", "leagues", name="Paused")["id"]
        self.ids["leagues"] = {"club": self.club, "paused": paused}
        self.post("Olga", f"leagues/{paused}/pause")
        for name in ("Finn", "Eli"):
            self.post("Olga", f"leagues/{self.club}/organizers", email=address(name))
        self.post("Finn", f"leagues/{self.club}/accept")
        for name, caller, owner in [("own", "Ada", "me"), ("club", "Olga", f"leagues/{self.club}")]:
            webhook = self.post(caller, f"{owner}/webhooks", url=WEBHOOK_URL)["id"]
            self.post(caller, f"webhooks/{webhook}/test")
            self.ids["webhooks"][name] = webhook

    def _add_accounts(self):
        ada = self.users["Ada"]
        bot = self.post("Ada", "me/bots", name="Robot")["id"]
        self.ids["bots"]["Ada's"] = bot
        self.ids["tokens"]["spare"] = self.post("Ada", "me/tokens", name="Spare")["id"]
        self.ids["tokens"]["bot's"] = self.post("Ada", "me/tokens", name="Bot", bot=bot)["id"]
        self.ids["push"]["phone"] = self.post("Ada", "me/push", **Browser(PUSH_URL).subscription)[
            "id"
        ]
        addresses.add_alias(ada, address("ada+spare"))
        self.post("Ada", "me/addresses", email=address("Gus"))
        self.merge_link = Ticket.objects.get(user=ada).token
        self.today = timezone.now().date()
        days = {"first_day": self.today + timedelta(30), "last_day": self.today + timedelta(32)}
        self.holiday_start = self.post("Ada", "me/holidays", **days)["start"]
        banned = person("Banned").pk
        self.post("Olga", f"staff/people/{banned}/ban", reason="Spam")
        named = {"Ada": ada.pk, "Olga": self.users["Olga"].pk, "bot": bot, "banned": banned}
        self.ids["players"] = self.ids["people"] = named

    def _add_games(self):
        ada, ben = self.users["Ada"], self.users["Ben"]
        active = start_game(ada, ben, visibility="public").pk
        finished = play_out(start_game(ada, ben))
        reviewed(finished)
        resigned = start_game(ada, ben).pk
        self.post("Ben", f"games/{resigned}/resign")
        waiting, cancelled = (
            self.post("Ben", "games", players=[ben.email, ada.email])["id"] for _ in range(2)
        )
        self.post("Ada", f"games/{cancelled}/decline")
        self.ids["games"] = {
            "active": active,
            "finished": finished.pk,
            "resigned": resigned,
            "waiting": waiting,
            "cancelled": cancelled,
            "practice": self.post("Ada", "games/practice", seed=1)["id"],
        }
        for name in ("reported", "unreported"):
            self.ids["talk"][name] = self.post("Ben", f"games/{active}/talk", text="Hello")["id"]
        self.post("Ada", f"games/{active}/report-talk", remark=self.ids["talk"]["reported"])
        self.post("Ada", f"games/{active}/talk", text="Good luck")
        self.send("Ben", "put", f"games/{active}/plan", text="take red red")

    def _add_ladder(self):
        ladder = self._tournament("ladder", ("Dev", "Cleo", "Ben", "Ada"), visibility="public")
        ladder.start()
        self.ids["tables"]["ladder"] = ladder.beat("Cleo", "Dev")["id"]
        self.post("Dev", f"entries/{ladder.entry['Dev']}/pause")
        self.ids["entries"] |= {"on a rung": ladder.entry["Ada"], "paused": ladder.entry["Dev"]}
        for name, opponent in [("waiting", "Cleo"), ("withdrawn", "Ben")]:
            places = self.entries("ladder", "Ada", opponent)
            report = self.post("Ada", f"tournaments/{ladder.id}/reports", places=places)["id"]
            self.ids["reports"][name] = report
        self.post("Ada", f"reports/{self.ids['reports']['withdrawn']}/withdraw")

    def _add_seasons_to_start(self):
        season = self._tournament(
            "unstarted", format="divisions", table_size=2, joining="approved", visibility="public"
        )
        season.invite("Eli", "Finn")
        self.post("Finn", f"tournaments/{season.id}/decline")
        self.join_token = Tournament.objects.get(pk=season.id).token
        applied = self.post("Hana", f"tournaments/{season.id}/join", token=self.join_token)
        season.admit("Ivo")
        self.post("Olga", f"entries/{season.entry['Ivo']}/disqualify", reason="Two accounts")
        self.ids["entries"] |= {
            "disqualified": season.entry["Ivo"],
            "invited": season.entry["Eli"],
            "declined": season.entry["Finn"],
            "applied": applied["id"],
        }

    def _add_seasons_under_way(self):
        online = self._tournament("online", format="round_robin", table_size=2)
        online.start()
        playing = online.tables(1)[0]
        self.ids["tables"] |= {"playing": playing["id"], "unopened": online.tables(2)[0]["id"]}
        self.ids["games"]["in a tournament"] = next(
            table["game"] for table in online.tables(1) if "Ada" in online.names_at(table)
        )
        self.seated = playing["entries"]
        first, second = (each["id"] for each in online.rows("rounds")[:2])
        self.ids["rounds"] |= {"under way": first, "unopened": second}
        self.ids["entries"]["playing"] = online.entry["Ada"]

        swiss = self._tournament(
            "between rounds",
            format="swiss",
            table_size=2,
            rounds=3,
            in_person=True,
            auto_rounds=False,
        )
        swiss.start(("Ada", "Ben"), ("Cleo", "Dev"))
        swiss.decide()
        disputed = swiss.tables()[0]["id"]
        self.post("Ben", f"tables/{disputed}/dispute", reason="I won")
        self.ids["tables"]["disputed"] = disputed
        concern = self.post("Ben", f"tables/{disputed}/concerns", text="Ada had help.")
        self.ids["concerns"]["open"] = concern["id"]
        self.ids["rounds"]["over"] = swiss.rows("rounds")[0]["id"]

    def _add_seasons_played_out(self):
        one_round = {"format": "swiss", "table_size": 2, "rounds": 1, "in_person": True}
        tied = self._tournament("tied", **one_round)
        tied.start()
        tied.play_on()

        signed = self._tournament("signed off", ("Ada", "Ben"), visibility="public", **one_round)
        signed.start()
        signed.play_on()
        self.post("Olga", f"tournaments/{signed.id}/sign-off")
        self.ids["tables"]["signed off"] = signed.tables()[0]["id"]
        self.ids["entries"]["champion"] = signed.entry["Ada"]

        self._tournament("heats", format="heats", in_person=True)

        # A semi-final is corrected after the final, so the wrong player went on.
        cup = self._tournament(
            "knockout", format="knockout", table_size=2, in_person=True, auto_rounds=True
        )
        cup.start()
        cup.play_on()
        semi_final = cup.tables(1)[0]["id"]
        upset = scores(self.entries("knockout", "Dev", "Ada"))
        self.post("Olga", f"tables/{semi_final}/result", scores=upset, reason="Swapped")
        self.ids["tables"]["corrected"] = semi_final

    def _add_club_life(self):
        club = f"leagues/{self.club}"
        imported = pasts.upload(self.contests["ladder"], HISTORY.format("Quentin", "Xavier"))
        self.ids["imports"]["history"] = imported.json()["id"]
        members = {row["name"]: row["id"] for row in self.rows("Olga", f"{club}/ratings")}
        self.ids["members"] = {name: members[name] for name in ("Ada", "Ben", "Quentin")}
        champion = self.post("Olga", f"{club}/past-champions", name="Xavier", year=2020)
        self.ids["past-champions"]["2020"] = champion["id"]
        self.ids["open-tables"]["Ben's"] = self.post("Ben", f"{club}/open-tables", seats=2)["id"]
        self.post("Olga", f"{club}/announcements", subject="Welcome", text="Have fun.")
        self.post("Ben", f"{club}/messages", text="When do we start?")
        people.change(self.users["Ben"], discord_id="123456789012345678")


def scores(entries):
    """A result in which these entries finish in this order."""
    return [{"entry": entry, "prestige": 15 - at, "cards": 12} for at, entry in enumerate(entries)]
