"""The sample league of `serve --demo`. It is created through the services, like a real one."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import bots, rules, selectors
from games.lobby import services as lobby
from games.models import Game, Terms, Via
from games.notifications.mail_kinds import GameMail
from games.play import turns
from splendor_site.accounts.models import User
from splendor_site.accounts.services import people
from splendor_site.mail.outbox.models import Message
from tournaments.models import League, Tournament
from tournaments.services import sweep
from tournaments.services.ladders import challenges
from tournaments.services.past import champions
from tournaments.services.people import entries, leagues
from tournaments.services.seasons import settings, transitions

PLAYERS = ["Agate", "Beryl", "Coral", "Garnet", "Jade", "Jasper", "Opal"]
TURN_SECONDS = 30 * 24 * 3600  # So that a demo opened again next week still has its games.
WHOLE_GAME = 400
DESCRIPTION = _("A sample club. Our **ladder** runs all year, and anyone may join it.")
HOUSE_RULES = _("- Going away? Book a holiday first.\n- Games at the café count: report them.")
# The challenger's and the defender's seed, and how many moves are played.
CHALLENGES = [
    (3, 1, WHOLE_GAME),
    (5, 2, WHOLE_GAME),
    (7, 4, WHOLE_GAME),
    (7, 0, 30),
    (6, 0, 13),
    (6, 1, 22),
]


@transaction.atomic
def populate() -> None:
    if League.objects.exists():
        return
    organizer = _person("Demo Organizer")
    people.make_staff(organizer)
    players = [organizer, *map(_person, PLAYERS)]
    league = leagues.create(
        organizer,
        "Gem Merchants",
        admits_bots=True,
        public=True,
        listed=True,
        description=str(DESCRIPTION),
        house_rules=str(HOUSE_RULES),
    )
    ladder = settings.create(
        league,
        "Club ladder",
        by=organizer,
        turn_seconds=TURN_SECONDS,
        visibility="public",
        joining="open",
    )
    _run_ladder(ladder, players)
    champions.add(league, "Opal", timezone.now().year - 1, by=organizer, title="Winter season")
    _play(lobby.start(players[:4], Terms(turn_seconds=TURN_SECONDS)), 48)
    _run_swiss(league, players)
    # Keep only turn and result emails for the demo's mailbox page.
    Message.objects.exclude(kind__in=[GameMail.TURN, GameMail.RESULT]).delete()


def _person(name: str) -> User:
    return people.account_for(
        f"{name.rsplit(maxsplit=1)[-1].lower()}@example.org", people.Profile(name)
    )


def _run_ladder(ladder: Tournament, players: list[User]) -> None:
    emails = [str(player.email) for player in players]
    entered = entries.enter(ladder, emails, by=players[0], accepted=True)
    transitions.start(ladder, by=players[0])
    for challenger, defender, moves in CHALLENGES:
        table = challenges.challenge(ladder, players[challenger], entered[defender].pk)
        _play(selectors.games().get(pk=table.game_id or 0), moves)
    sweep.run()


def _run_swiss(league: League, players: list[User]) -> None:
    """Create a Swiss season with its first round finished and its second under way."""
    terms = {"turn_seconds": TURN_SECONDS, "visibility": "public"}
    swiss = settings.create(
        league, "Winter season", by=players[0], format="swiss", auto_rounds=True, **terms
    )
    entries.enter(
        swiss, [str(player.email) for player in players[:7]], by=players[0], accepted=True
    )
    transitions.start(swiss, by=players[0])
    for game in selectors.games().filter(terms=swiss.terms):
        _play(game, WHOLE_GAME)
    sweep.run()


def _play(game: Game, moves: int) -> None:
    for _turn in range(moves):
        if game.to_move is None:
            return
        seat = game.seat_at(game.to_move)
        move = rules.write_move(bots.easy(selectors.sight(game, seat).view))
        game = turns.play(seat, game.turn, move, Via.API).seat.game
