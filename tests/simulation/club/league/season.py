"""A season as the API shows it to its organizer, and what its people remember of it."""

from collections import defaultdict
from datetime import datetime
from fractions import Fraction

when = datetime.fromisoformat


def _read(route):
    def read(self):
        if route not in self.seen:
            self.seen[route] = self.club.site.read(self.club.organizer, self.route(route))
        return self.seen[route]

    return property(read)


class Season:
    shown, entries, rounds = _read(""), _read("entries"), _read("rounds")
    tables, standings = _read("tables"), _read("standings")

    def __init__(self, club, shown):
        self.club, self.id, self.name = club, shown["id"], shown["name"]
        self.seen = {}  # Until something happens.
        self.willing = {club.organizer}  # They have agreed to play, and have not left since.
        self.holders = defaultdict(set)  # By entry, all who have held it.
        self.present = set()  # The entries in play at the latest look.
        self.comings = []  # Each is a moment, an entry, and whether it came or went.
        self.moves = []  # Each is a moment, an entry and a rung.
        self.penalties = defaultdict(Fraction)
        self.disqualified = {}  # By entry, whether its results are annulled.
        self.returns = set()  # Each is the moment when a disqualification was undone, and an entry.
        self.divisions = {}  # By entry, once it is no longer only a plan.
        self.set_by_hand = set()  # Rounds' ids.
        self.ruled_on = set()  # Tables' ids.
        self.counted_at = {}  # By table, for a reported game, which was played before that.
        self.attendance = None  # A moment and who was absent, until the next round opens.
        self.may_share_its_title = False
        self.judged_in, self.was_to_start_at = "", None
        self.waited_for, self.mailed_since, self.looked_at = "", club.now, club.now

    def route(self, rest=""):
        return f"tournaments/{self.id}/{rest}".rstrip("/")

    @property
    def stage(self):
        return self.shown["stage"]

    @property
    def is_ladder(self):
        return self.shown["format"] == "ladder"

    @property
    def is_heats(self):
        return self.shown["format"] == "heats"

    @property
    def has_matches(self):
        return self.shown["match_games"] > 1

    @property
    def playing(self):
        return [entry for entry in self.entries if entry["state"] == "active"]

    @property
    def annulled(self):
        return {entry for entry, annuls in self.disqualified.items() if annuls}

    @property
    def opened(self):
        return [each for each in self.rounds if each["opened_at"]]

    @property
    def legs(self):
        """The opened rounds of a knockout. With matches, those of their first games."""
        return [each for each in self.opened if each["is_knockout"] and each["match_game"] == 1]

    @property
    def phases(self):
        """The opened rounds of heats, by phase."""
        numbers = sorted({each["phase"] for each in self.opened} - {None})
        return {n: [each for each in self.opened if each["phase"] == n] for n in numbers}

    @property
    def has_passed_a_cut(self):
        return bool(self.legs) or len(self.phases) > 1

    @property
    def undecided(self):
        begun = {None, *(each["number"] for each in self.opened)}
        return [table for table in self.tables if not table["result"] and table["round"] in begun]

    def agree(self, person):
        self.willing.add(person)
        self.club.leavers.discard(person)

    def is_played_by(self, person):
        return person in self.willing and person not in self.club.leavers

    def tables_of(self, round_):
        return [table for table in self.tables if table["round"] == round_["number"]]

    def logged(self, act):
        """The league's log of it, oldest first."""
        if "log" not in self.seen:
            club = self.club
            self.seen["log"] = club.site.read(club.organizer, f"leagues/{club.league}/audit")[::-1]
        return [x for x in self.seen["log"] if (x["act"], x["tournament"]) == (act, self.id)]

    def lost_for_slow_play(self, entry):
        """The points that the site has taken by itself, which it does only after a warning."""
        if not self.logged("entry.warned"):
            return 0
        shown = self.club.site.api(self.club.organizer, f"entries/{entry}", "get").json()
        by_rule = (each for each in shown["penalties"] if each["reason"].startswith("Slow play"))
        return sum(int(each["points"]) for each in by_rule)

    def mail_to(self, person):
        letters = self.club.ledger.letters
        return [x for x in letters if x.person is person and x.subject.startswith(f"{self.name}:")]
