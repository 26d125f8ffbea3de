"""The site, as people reach it and as onlookers see it."""

import math
from contextlib import contextmanager
from datetime import UTC, datetime

from django.test import Client

from games import bots, rules, selectors
from games.models import Game, Seat
from splendor_site.accounts.services import api_tokens, people
from splendor_site.mail.outbox import holds
from splendor_site.mail.outbox.models import Recipient
from tests.simulation.club.ledger import Stretch
from tests.simulation.club.times import NEVER
from tests.simulation.club.workers import DEADLINES, LEAGUES, POLL, Workers


class Site:
    def __init__(self, club):
        self._club, self.workers = club, Workers(club)
        self._outages, self._waits, self._tokens = 0, {}, {}
        self._browser = Client()  # Its first request loads the middleware, which takes long.

    @property
    def is_down(self):
        return self._outages > 0

    @property
    def next_at(self):
        return NEVER if self.is_down else self.workers.next_at

    @contextmanager
    def down(self):
        if not self.is_down:
            self.workers.note_heartbeat()
            self._club.ledger.outages.append(Stretch(self._club.now))
        self._outages += 1
        yield
        self._outages -= 1
        if not self.is_down:
            self._club.ledger.outages[-1].end = self._club.now
            self.workers.hurry()
            self._work()

    def work(self):
        self.workers.note_heartbeat()
        self._work()

    def attend(self):
        """Before anything reaches it from outside."""
        self._assert_up()
        self.workers.note_heartbeat()
        if _is_open(self._club.ledger.holds):  # Dates have been following it meanwhile.
            self.workers.run(DEADLINES)
        self.workers.wake()

    def expect_poll(self):
        every = self._club.setup.poll_seconds
        at = (math.floor(self._club.now.timestamp() / every) + 1) * every
        self._club.agenda.at(datetime.fromtimestamp(at, UTC), self.workers.wake, POLL)

    def expect_date(self, at):
        self._club.agenda.at(at, self.workers.wake, LEAGUES)

    def post(self, path, signed_in=None, visitor="203.0.113.1", **fields):
        self.attend()
        self._browser.cookies.clear()
        if signed_in:
            self._browser.force_login(self.account_of(signed_in))
        return self._browser.post(path, fields, REMOTE_ADDR=visitor)

    def page(self, path, signed_in):
        self.attend()
        self._browser.cookies.clear()
        self._browser.force_login(self.account_of(signed_in))
        return self._browser.get(path)

    def api(self, person, route, method="post", **body):
        self.attend()
        self._browser.cookies.clear()
        if person not in self._tokens:
            self._tokens[person] = api_tokens.issue(self.account_of(person), "club")
        headers = {"Authorization": f"Bearer {self._tokens[person]}"}
        as_json = {} if method == "get" else {"content_type": "application/json"}
        return getattr(self._browser, method)(f"/api/v1/{route}/", body, headers=headers, **as_json)

    def read(self, person, route):
        answer = self.api(person, route, "get").json()
        return answer.get("results", answer)

    def account_of(self, person):
        self._assert_up()
        return people.owner_of(person.addresses[0])

    def sight(self, link):
        """Return the game as the page behind a seat's link shows it."""
        self._assert_up()
        return selectors.sight_from(Seat.from_token(link.split("/")[2]).pk)

    def board(self, link):
        """What a seat's link shows: the turn, and if it is theirs a move to make."""
        seen = self.sight(link)
        return seen.game.turn, rules.write_move(bots.easy(seen.view)) if seen.your_turn else None

    def card_on(self, link):
        seen = self.sight(link)
        return self._club.dice.choice([card.id for row in seen.view.market for card in row if card])

    def dashboard(self, person):
        """The games that wait for them, with a link to each."""
        account = self.account_of(person)
        waiting = selectors.turns_of(account)
        return {game.pk: f"/play/{game.seat_of(account).token}/" for game in waiting}

    def opponents_link(self, person, game):
        others = Seat.objects.filter(game=game, player__isnull=False)
        seat = others.exclude(player=self.account_of(person)).first()
        return seat and f"/play/{seat.token}/"

    def unfinished_games(self):
        return list(Game.objects.filter(ended_at=None).order_by("pk").values_list("pk", flat=True))

    def _assert_up(self):
        assert not self.is_down, "Somebody used the site while it was down."

    def _work(self):
        self.workers.work()
        self._watch_staff_pages()
        self._watch_boards()

    def _watch_staff_pages(self):
        club, ledger = self._club, self._club.ledger
        hold = holds.current()
        if _follow(ledger.holds, bool(hold), club.now):
            club.note("mail is held" if hold else "the hold ends", hold.reason if hold else "")
        paused = set(Recipient.objects.exclude(bounced_at=None).values_list("email", flat=True))
        for address in sorted({*paused, *ledger.paused_addresses}):
            if _follow(ledger.paused_addresses[address], address in paused, club.now):
                what = "an address is paused" if address in paused else "an address is resumed"
                club.note(what, address, person=club.owner_of(address))

    def _watch_boards(self):
        """For the counts and the trace. No check goes by it."""
        waits = dict(Game.objects.filter(ended_at=None).values_list("pk", "clock_waits"))
        for game, why in waits.items():
            if why != self._waits.get(game, ""):
                self._club.note(f"clock waits: {why}" if why else "clock runs", game=game)
        self._waits = waits


def _is_open(stretches):
    return bool(stretches) and stretches[-1].end == NEVER


def _follow(stretches, is_on, now):
    """True if that is a change."""
    if is_on == _is_open(stretches):
        return False
    if is_on:
        stretches.append(Stretch(now))
    else:
        stretches[-1].end = now
    return True
