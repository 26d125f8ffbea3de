"""The manual's pictures. `make screenshots` writes them to docs/images; a test run discards them.

The club is invented. Its clock and seeds are fixed, so a picture changes only when its page does.
"""

import io
import os
import random
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from PIL import Image

from games.models import Game
from games.reviews import services as reviews
from splendor_site.accounts.services import people
from tests.support.browser import LAPTOP, tap
from tests.support.games import fresh, play, play_out, sensible_move
from tests.support.pages import page
from tournaments.services import sweep
from tournaments.services.ladders import challenges
from tournaments.services.people import announcements, entries, leagues
from tournaments.services.seasons import settings as seasons
from tournaments.services.seasons import transitions

START = datetime(2027, 3, 1, 18, 30, tzinfo=UTC)
NAMES = ["Ada", "Ben", "Cleo", "Dev", "Emi", "Femi", "Gus", "Hana"]
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "device_scale_factor": 2}
NEWCOMERS = (
    "Name,Email\nIda Fenwick,ida@example.org\nJon Park,jon@example.org\nKai Berg,kai@example.org"
)


class Club:
    """A ladder, and a round robin in its second round. It is Ada's turn in both."""

    def __init__(self, clock, deliver):
        self.clock, self.deliver = clock, deliver
        self.players = [
            people.account_for(f"{name.lower()}@example.org", people.Profile(name))
            for name in NAMES
        ]
        self.ada = self.players[0]
        self.league = leagues.create(
            self.ada,
            "Riverside Games Club",
            public=True,
            description="We meet on Thursdays, and play by email all week.",
        )
        self.ladder, entered = self.season("Club ladder", self.players[::-1])
        for challenger, defender in [(1, 4), (2, 7), (0, 5), (3, 6)]:
            play_out(self.challenge(challenger, entered[7 - defender]))
        self.spring, _ = self.season(
            "Spring season", self.players[:6], format="round_robin", table_size=2, auto_rounds=True
        )
        self.finished = self.adas_game()
        for game in Game.objects.filter(terms=self.spring.terms).order_by("pk"):
            play_out(game)
        self.next_day()
        self.game = self.adas_game()
        top = next(row.entry for row in self.ladder.standings.order_by("rank"))
        announcements.announce(
            self.league, "Round 2 has started", "Good luck! The final is on 6 May.", by=self.ada
        )
        self.play_to_adas_turn(self.game, 39)
        [self.email] = [mail for mail in deliver() if mail.subject.startswith("Your turn:")]
        self.play_to_adas_turn(self.challenge(0, top), 16)
        deliver()

    def season(self, name, players, **options):
        season = seasons.create(self.league, name, by=self.ada, visibility="public", **options)
        emails = [player.email for player in players]
        entered = entries.enter(season, emails, by=self.ada, accepted=True)
        transitions.start(season, by=self.ada)
        return season, entered

    def challenge(self, challenger, defender):
        sweep.run()
        return challenges.challenge(self.ladder, self.players[challenger], defender.pk).game_id

    def next_day(self):
        self.deliver()
        self.clock.shift(timedelta(days=1))
        sweep.run()

    def adas_game(self):
        return Game.objects.get(terms=self.spring.terms, seats__player=self.ada, status="active")

    def play_to_adas_turn(self, game, turn):
        game = fresh(game)
        while game.turn < turn or game.seat_at(game.to_move).player != self.ada:
            game = play(game, sensible_move(game))


@pytest.fixture
def club(browse, deliver, reply_address, settings, time_machine, monkeypatch):
    settings.SITE_URL = "https://splendor.example.org"
    time_machine.move_to(START, tick=False)
    monkeypatch.setattr("games.lobby.services._chance", random.Random(3))
    monkeypatch.setattr("tournaments.services.core.seating._chance", random.Random(3))
    monkeypatch.setattr("secrets.randbits", random.Random(3).getrandbits)
    return Club(time_machine, deliver)


@pytest.mark.full
def test_every_picture_of_the_manual_can_be_taken(club, browse, tmp_path):
    folder, taken = Path(os.environ.get("SCREENSHOTS", tmp_path)), set()

    def open_page(screen, user=club.ada):
        tab = browse(user=user, screen=screen, locale="en-GB", timezone_id="UTC")
        tab.clock.set_fixed_time(datetime.now(UTC))
        return tab

    def save(tab, name, url=None, **options):
        if url:
            assert tab.goto(url).status == 200
        picture = Image.open(io.BytesIO(tab.screenshot(animations="disabled", **options)))
        small = picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
        small.save(folder / f"{name}.png", optimize=True)
        taken.add(f"{name}.png")

    phone, board = open_page(PHONE), club.game.get_absolute_url()
    phone.set_content(club.email.alternatives[0].content)
    save(phone, "turn-email", full_page=True)
    save(phone, "your-games", "/")
    phone.goto(board)
    tap(
        phone,
        *phone.eval_on_selector_all("a.stack:not(:has(.none))", "all => all.map(a => a.id)")[:3],
    )
    save(phone, "board")
    save(open_page(LAPTOP), "board-desktop", board)

    reviews.ask(fresh(club.finished).seat_at(0))
    reviews.make_waiting()
    save(phone, "review", f"{club.finished.get_absolute_url()}review/")

    league = club.league.pk
    save(phone, "league", page("league", league))
    member = open_page(PHONE, club.players[6])  # He has no game, so the table comes first.
    save(member, "ladder", page("tournament", club.ladder.pk))
    save(member, "standings", page("tournament", club.spring.pk))
    save(phone, "organize", page("organize", club.spring.pk))
    phone.goto(f"{page('plan', league)}?players=12&until=2027-06-30&looks=mixed")
    phone.eval_on_selector("main h2", "heading => scrollTo(0, heading.offsetTop - 12)")
    save(phone, "plan-a-season")
    phone.goto(page("roster", league))
    phone.fill("main textarea", NEWCOMERS)
    with phone.expect_navigation():
        phone.get_by_role("button", name="Preview").click()
    save(phone, "roster-preview")

    assert taken == {path.name for path in Path("docs/images").iterdir()}
