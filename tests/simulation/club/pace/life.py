"""A club's ladder and season, from their start, and what was measured on them."""

from datetime import timedelta
from functools import partial
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from django.utils import timezone

from games.models import Game, LogEntry, Via
from splendor_site.accounts.services import people as accounts
from tests.simulation.club import life
from tests.simulation.club.checks import boards, records, timeouts, volume
from tests.simulation.club.club import Club
from tests.simulation.club.ledger import Rules
from tests.simulation.club.pace import people
from tests.simulation.club.sandbox import sandbox
from tests.simulation.club.seasons import Season
from tests.simulation.club.setups import Setup, installed
from tests.simulation.club.times import DAY, HOUR, NO_TIME
from tournaments import planning
from tournaments.models import Entry, Tournament
from tournaments.pace import TURNS_EACH, Looks
from tournaments.selectors import ladders
from tournaments.views.season_settings import settings_of

RULES = Rules(48 * HOUR, 7 * DAY, forfeits=True, quiet_weekends=False, holiday_days=21)
LADDER = {"format": "ladder"}
ENDLESS = 1000  # Days.
BY_REST = {"planned_rounds": "rounds"}
FAIRNESS = [
    boards.an_email_shows_the_current_board,
    boards.a_move_read_from_a_current_email_is_accepted,
    timeouts.nobody_is_timed_out_untold,
    timeouts.no_timeout_comes_before_a_mailed_deadline,
    timeouts.nobody_is_timed_out_who_answered_in_time,
    volume.the_cap_is_never_exceeded,
]


class Trial(NamedTuple):
    players: int
    seasons: list  # The settings of each, by REST.
    days: int  # It ends sooner if all games have.
    cap: int | None = None
    plans: bool = False
    looks: Looks = Looks.MIXED
    seed: int = 1


class Figures(NamedTuple):
    game_days: float  # On average. A game under way counts as if it kept its pace.
    last_day: float  # On which a game ended.
    mails: list  # On each day.
    turn_mails: list
    longest_silence: timedelta  # By day, between two turn mails of the site.
    timeouts: int
    complaints: list


class QuietClub(Club):
    @staticmethod
    def drawn(seed, dice):
        return Setup("smtp", "pipe", "address", 20, None, False, 0, 100, NO_TIME, 0, "")


def offers(players, days):
    """Each of the planner's, with the settings that choosing it gives."""
    for offer in planning.offers(players, days):
        made = settings_of(offer, days) | ({} if offer.all_at_once else {"auto_rounds": True})
        yield offer, {BY_REST.get(name, name): made[name] for name in made.keys() - {"days"}}


def measure(trial):
    with (
        sandbox(trial.seed) as (traveller, errors),
        installed(club := QuietClub(trial.seed, traveller, errors, mail_per_day=trial.cap)),
    ):
        _found(club, trial)
        while club.now < club.founded_at + trial.days * DAY and not _is_over():
            life.run_until(club, club.now + DAY)
        assert _is_over() or trial.days < ENDLESS, "The season waits for someone."
        return _figures(club)


def _found(club, trial):
    club.site.workers.hurry()
    club.site.work()
    club.players = list(people.gather(club, trial.players, trial.looks, partial(_look, trial)))
    club.organizer = club.staff = club.players[0]
    accounts.make_staff(club.site.account_of(club.staff))
    api, emails = partial(club.site.api, club.staff), [each.addresses[0] for each in club.players]
    league = api("leagues", name="The Club").json()["id"]
    for settings in trial.seasons:
        body = {"name": "Season", **RULES.as_settings(), **settings}
        answer = api(f"leagues/{league}/tournaments", **body).json()
        assert {name: answer[name] for name in settings} == settings
        made = answer["id"]
        is_ladder = settings["format"] == "ladder"
        club.season = Season(league, made, RULES, club.now, None, None, is_ladder)
        assert api(club.season.route("entries"), emails=emails, accepted=True).status_code == 201
        assert api(club.season.route("start")).status_code == 200


def _look(trial, club, person):
    club.site.attend()
    _challenge(club, person)
    people.take_turns(club, person, is_planner=trial.plans)


def _challenge(club, person):
    """Whenever they may, once a look."""
    for tournament in Tournament.objects.filter(format="ladder"):
        own = Entry.objects.get(tournament=tournament, member__user__email=person.addresses[0])
        situation = ladders.situation(tournament, rungs := ladders.rungs(tournament))
        if open_to := [each for each in rungs if not situation.obstacle(own.pk, each)]:
            defender = max(open_to, key=rungs.get)
            club.site.api(person, f"tournaments/{tournament.pk}/challenges", defender=defender)


def _is_over():
    return not Tournament.objects.filter(stage="playing").exists()


def _figures(club):
    now, start, taken = timezone.now(), club.founded_at, club.ledger.letters
    games = Game.objects.filter(started_at__lt=start + (now - start) / 2)
    turns = records.turns(club)
    asking = [each.at for each in taken if each.asks_for_move]
    local = [at.astimezone(people.ZONE) for at in asking]
    by_day = [b - a for a, b in pairwise(local) if 8 <= a.hour < 20]

    def daily(times):
        days = [(at - start) // DAY for at in times]
        return [days.count(day) for day in range((now - start) // DAY)]

    return Figures(
        fmean(_length(game, now) / DAY for game in games),
        (max((game.ended_at or now) for game in Game.objects.all()) - start) / DAY,
        daily(each.at for each in taken),
        daily(asking),
        max(by_day, default=NO_TIME),
        LogEntry.objects.filter(via=Via.TIMEOUT).count(),
        [each.said for check in FAIRNESS for each in check(club, turns)] + club.errors,
    )


def _length(game, now):
    if game.ended_at:
        return game.ended_at - game.started_at
    return (now - game.started_at) * TURNS_EACH * game.seats.count() / (game.turn - 0.5)
