"""The daily puzzle. Its days are those of UTC, so that everyone has the same one."""

from datetime import date, timedelta
from typing import NamedTuple

from django.utils import timezone

from games.analysis import Riddle, puzzles
from games.models import Game, Puzzle, Terms

FURTHEST_DAYS = 60  # A busy site has more puzzles than days.


class Daily(NamedTuple):
    day: date
    riddle: Riddle
    game: Game | None  # None for one of the bot's own.


def today() -> date:
    return timezone.now().date()


def of(day: date) -> Daily:
    """A game that has been made private since gives way to the bot's."""
    public = Puzzle.objects.filter(game__terms__visibility=Terms.Visibility.PUBLIC)
    if found := public.filter(day=day).select_related("game").first():
        return Daily(day, Riddle.from_json(found.stored_riddle), found.game)
    return Daily(day, puzzles.from_stock(day), None)


def schedule(game: Game, riddle: Riddle) -> None:
    """For the first free day after today, whose puzzle someone may be solving."""
    taken = set(Puzzle.objects.filter(day__gt=today()).values_list("day", flat=True))
    days = (today() + timedelta(days=ahead) for ahead in range(1, FURTHEST_DAYS + 1))
    if day := next((day for day in days if day not in taken), None):
        puzzle = Puzzle(day=day, game=game, stored_riddle=riddle.to_json())
        Puzzle.objects.bulk_create([puzzle], ignore_conflicts=True)
