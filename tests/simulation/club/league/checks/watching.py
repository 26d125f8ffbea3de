"""What an onlooker sees in the database after each request, and each time the workers rest."""

import logging
from collections import defaultdict

from games.models import Seat
from tests.simulation.club.league.checks.judging import Broken
from tournaments.models import Entry, Tournament

# The manual lets an organizer ask for these games in a closed season.
AFTER_THE_CLOSE = {"sets a play-off", "has a game replayed"}


def look(club, deed=""):
    errors = [logging.Formatter().format(record) for record in club.errors]
    if not deed and (
        faults := Tournament.objects.exclude(fault="").values_list("fault", flat=True)
    ):
        raise Broken("no_season_has_a_fault", "\n".join([*faults, *errors]))
    if errors:
        raise Broken("the_site_logs_no_error", errors[0])
    holders = _follow_entries(club)
    columns = ("game", "game__started_at", "game__terms__of_tournament", "player__email")
    seats = Seat.objects.filter(game__gt=club.latest_game).order_by("pk")
    for game, at, pk, email in seats.values_list(*columns):
        club.ledger.counts["games"] += game > club.latest_game
        club.latest_game = game
        season, person = next(s for s in club.seasons if s.id == pk), club.owner_of(email)
        if not season.is_played_by(person) or person not in holders[pk].values():
            said = f"Game {game} of {season.name} started for {email}."
            raise Broken("no_game_starts_for_someone_who_left_or_never_agreed", said)
        closed = Tournament.objects.filter(pk=pk, closed_at__lte=at)
        if deed not in AFTER_THE_CLOSE and closed.exists():
            raise Broken("no_game_starts_after_the_close", f"Game {game} of {season.name} did.")


def _follow_entries(club):
    """Returns who holds each entry in play, by season."""
    holders = defaultdict(dict)
    rows = Entry.objects.order_by("seed")
    for pk, entry, state, email in rows.values_list(
        "tournament", "pk", "state", "member__user__email"
    ):
        club.invited_at.setdefault(entry, club.now)
        if state == "active":
            holders[pk][entry] = club.owner_of(email)
    for season in club.seasons:
        now = holders[season.id]
        season.comings += [(club.now, entry, False) for entry in season.present - now.keys()]
        season.comings += [(club.now, entry, True) for entry in now if entry not in season.present]
        season.present = set(now)
        for entry, person in now.items():
            season.holders[entry].add(person)
    return holders
