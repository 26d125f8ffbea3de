"""Steps shared by deleting, banning and merging accounts. Call them inside a transaction."""

from games import selectors
from games.lobby import services as lobby
from games.models import Via
from splendor_site.accounts.models import User
from tournaments.selectors import leagues
from tournaments.services.core.locking import locked_league


def lock_leagues(*users: User) -> None:
    """Lock the users' leagues until the commit, so that nobody challenges them meanwhile."""
    for league in sorted({each.pk for user in users for each in leagues.leagues_of(user)}):
        with locked_league(league):
            pass


def leave_games(user: User, via: Via) -> None:
    """Decline the user's invitations to games, and resign their unfinished games."""
    for invitation in selectors.invitations_of(user):
        lobby.decline(invitation)
    for seat in user.seats.filter(game__ended_at=None):
        lobby.resign(seat, via)
