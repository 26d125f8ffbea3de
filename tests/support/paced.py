"""Seasons in which time passes and players move."""

from games.models import Game
from tests.support.games import fresh, person, play, sensible_move
from tests.support.leagues import Contest
from tournaments.services import sweep

HOUR = 3600


def pace_of(contest):
    return {row["name"]: row for row in contest.rows("pace")}


def on_turn(game):
    game = fresh(game)
    return game.seat_at(game.to_move).name


def move(game):
    game = fresh(game)
    return play(game, sensible_move(game))


def duel(season, **settings):
    """Return a started season whose one game Ada begins against Ben, and that game."""
    contest = season("swiss", ["Ada", "Ben"], online=True, table_size=2, rounds=1, **settings)
    contest.start(["Ada", "Ben"])
    return contest, Game.objects.get(table__tournament=contest.id)


def large_season(api, staff, players, **settings):
    """Return a started season of divisions of six, in which each player has five games."""
    usual = {"format": "divisions", "table_size": 2, "division_size": 6, "all_at_once": True}
    contest = Contest(api, staff, **usual | settings)
    names = [f"P{number:03}" for number in range(players)]
    for name in names:
        person(name)
    contest.invite(*names, accepted=True)
    contest.start()
    while contest.waits_for() == "The games are starting.":
        sweep.run()
    return contest
