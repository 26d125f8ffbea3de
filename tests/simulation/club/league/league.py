"""All that one life consists of, and how anything is asked of its site."""

from collections.abc import Callable
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from splendor_site.accounts.services import people
from tests.simulation.club.club import Club
from tests.simulation.club.league.checks import watching
from tests.simulation.club.league.checks.judging import Broken
from tests.simulation.club.league.setups import Setup
from tests.simulation.club.people import Person
from tests.simulation.club.times import SECOND

NAMES = "Ada Ben Cleo Dev Eva Finn Gus Hana Ivo Jo Kit Lea Max Nia Omar Pia Quin Rae Sam Tia"


class Deed(NamedTuple):
    """A request, made up from what somebody saw. It may be sent twice, or much later."""

    what: str
    person: Any
    route: str  # Of the API, or with a leading slash the path of a form.
    body: dict = {}
    then: Callable = lambda answer: None  # What they remember, if it is not refused.
    method: str = "post"


class League(Club):
    drawn, flags = Setup.drawn, "--seasons --tell"

    def __init__(self, *args, **fixed):
        super().__init__(*args, **fixed)
        self.league, self.seasons, self.seasons_made = None, [], 0
        self.gone, self.leavers = set(), set()  # From the site, and from the league.
        self.travellers, self.latest_game = set(), 0
        self.invited_at = {}  # By entry.

    @property
    def everyone(self):
        return [*self.players, self.organizer]

    @property
    def reachable(self):
        return [person for person in self.players if person not in self.gone]

    def note(self, what, detail="", **about):
        if what.startswith("mail arrives"):
            what, detail = "mail arrives", self.ledger.letters[-1].subject
        super().note(what, detail, **about)

    def new_person(self, name=None, *, has_account=True):
        lap, place = divmod(len(self.players), len(names := NAMES.split()))
        name = name or f"{names[place]}{lap or ''}"
        person = Person(name, [f"{name.lower()}@example.org"], ZoneInfo("UTC"), 0, 0)
        if has_account:
            account = people.account_for(person.addresses[0], people.Profile(name, "UTC"))
            if self.chance(0.9):  # Turn mail is dear, and the other lives are about it.
                people.change(account, turn_mail="none")
        return person

    def new_player(self):
        self.players.append(person := self.new_person(has_account=self.chance(0.85)))
        return person

    def send(self, deed):
        """Returns the answer's body if it was done, and else None."""
        is_form = deed.route.startswith("/")
        if not (is_form or (deed.person and self.site.account_of(deed.person))):
            return None
        self.agenda.move_to(self.now + SECOND)
        self.note(f"{deed.what}?", f"{deed.route} {deed.body or ''}", person=deed.person)
        if is_form:
            answer = self.site.post(deed.route, **deed.body)
        else:
            answer = self.site.api(deed.person, deed.route, deed.method, **deed.body)
        if answer.status_code >= 500:
            raise Broken("no_request_fails", answer.text)
        is_done = answer.status_code == 302 if is_form else answer.status_code < 300
        body = answer.json() if answer.content and not is_form else {}
        self._take_down(deed, "" if is_done else body.get("code", "its page says why"))
        if is_done:
            self._forget()
            deed.then(body)
        watching.look(self, deed.what)
        return body if is_done else None

    def rest(self):
        """The workers do all that is due."""
        self.site.attend()
        self.site.workers.work()
        watching.look(self)
        self._forget()

    def wait(self, length):
        """The workers come late, which the site must bear."""
        self.rest()
        self.agenda.move_to(self.now + length)
        self.note("time passes", str(length))
        self.site.workers.hurry()
        self.rest()

    def _take_down(self, deed, refusal):
        """Its note was made first, to be in the trace of a crash."""
        notes, counts = self.ledger.notes, self.ledger.counts
        del counts[f"{deed.what}?"]
        counts["is refused" if refusal else deed.what] += 1
        what = f"{deed.what}, refused ({refusal})" if refusal else deed.what
        notes[-1] = notes[-1]._replace(what=what)

    def _forget(self):
        for season in self.seasons:
            season.seen.clear()
