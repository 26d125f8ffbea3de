"""Work out the places in one game from the places, scores and cards that a sheet gives."""

from collections.abc import Sequence
from itertools import permutations

from splendor_site.core.i18n import gettext as _
from splendor_site.core.lists.cleaning import quote
from splendor_site.core.lists.limits import MAX_NAME
from tournaments.importing.names import same
from tournaments.importing.results.cells import GAVE_UP, LOST, is_draw_word
from tournaments.importing.results.values import BadRow, Line, Seat

MOST_PLAYERS, WINNING_SCORE, MOST_PRESTIGE = 4, 15, 22
MOST_TABLE_POINTS = 6  # A top score up to this is taken as league points, not prestige.


def seats_of(lines: Sequence[Line]) -> list[Seat]:
    """Rank the players by written place, then score, then fewest cards. Raises BadRow."""
    _require_players([line.name for line in lines])
    written = sorted(line.place or LOST for line in lines)
    if any(at < place < LOST for at, place in enumerate(written, 1)):
        raise BadRow(_("These places are not possible with %d players.") % len(lines))
    unscored = [line.name for line in lines if line.score is None and line.place != GAVE_UP]
    if unscored and written[0] != 1 and written[1] != GAVE_UP:
        if len(unscored) == len(lines):
            raise BadRow(_("The winner, places and scores are all missing."))
        raise BadRow(_("%s has no score.") % quote(unscored[0]))
    if all(line.score == 0 and not line.place for line in lines):
        raise BadRow(_("All scores are 0, so the game was probably not played."))
    uncounted = {line.score for line in lines if line.cards is None}

    def merit(line: Line) -> tuple[int, int, int]:
        if unscored or line.place not in {None, LOST}:
            return line.place or LOST, 0, 0
        return LOST, -(line.score or 0), 0 if line.score in uncounted else line.cards or 0

    merits, is_prestige = [*map(merit, lines)], top_score(lines) > MOST_TABLE_POINTS
    seats = (
        Seat(line.name, 1 + sum(m < own for m in merits), line.score if is_prestige else None)
        for line, own in zip(lines, merits, strict=True)
    )
    return sorted(seats, key=lambda seat: seat.place)


def top_score(lines: Sequence[Line]) -> int:
    return max((line.score or 0 for line in lines), default=0)


def scores_disagree(lines: Sequence[Line]) -> bool:
    """Whether someone is placed above a higher score, or shares the win with one."""
    scored = [line for line in lines if line.score is not None and line.place != GAVE_UP]
    return any(
        (one.score or 0) < (other.score or 0)
        and (one.place == 1 or (one.place or LOST) < (other.place or LOST))
        for one, other in permutations(scored, 2)
    )


def _require_players(names: list[str]) -> None:
    if len(names) < 2:
        raise BadRow(_("A game needs two players or more, and this has %d.") % len(names))
    if len(names) > MOST_PLAYERS:
        raise BadRow(_("A game has at most four players, and this has %d.") % len(names))
    keys = [same(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if len(name) > MAX_NAME or is_draw_word(name):
            raise BadRow(_("%s is not a valid name.") % quote(name))
        if keys.count(key) > 1:
            raise BadRow(_("%s is in this game twice.") % quote(name))
