"""The steps that deleting, banning and merging an account share. Each runs in their transaction."""

from games import selectors
from games.lobby import services as lobby
from games.models import Via
from splendor_site.accounts.models import User
from tournaments.selectors import leagues
from tournaments.services.core.locking import locked_league


def lock_leagues(*users: User) -> None:
    """Held to the end, so that nobody challenges them meanwhile."""
    for league in sorted({each.pk for user in users for each in leagues.leagues_of(user)}):
        with locked_league(league):
            pass


def leave_games(user: User, via: Via) -> None:
    for invitation in selectors.invitations_of(user):
        lobby.decline(invitation)
    for seat in user.seats.filter(game__ended_at=None):
        lobby.resign(seat, via)
