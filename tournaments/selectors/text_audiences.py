"""Deciding which of a league's free texts a viewer may read."""

from functools import cached_property

from django.db.models import Model

from splendor_site.accounts.models import User
from splendor_site.core.audiences import Audience, audience_of
from tournaments.models import League, Table
from tournaments.selectors import leagues, tables


class Reader:
    """A viewer of a page that people outside a text's audience can open too.

    With a `table`, its players may read what was written about it, even after leaving the league.
    """

    def __init__(self, user: User | None, league: League, table: Table | None = None) -> None:
        self.user, self.league, self.table = user, league, table

    def read(self, row: Model, field: str) -> str:
        """Return the field's text, or "" if the viewer is not in its declared audience."""
        text = str(getattr(row, field))
        return text if text and self._is_in(audience_of(row, field)) else ""

    def _is_in(self, audience: Audience) -> bool:
        match audience:
            case Audience.TABLE_AND_ORGANIZERS:
                return self._sat_at_table or leagues.organizes(self.user, self.league)
            case Audience.LEAGUE:
                return self.is_in_league or self._sat_at_table
            case Audience.LEAGUE_VISITORS | Audience.LEAGUE_VISITORS_AND_INVITED:
                return self.league.public or self.is_in_league
        raise ValueError(f"A league cannot tell who is in {audience}.")

    @cached_property
    def is_in_league(self) -> bool:
        return leagues.is_in_league(self.user, self.league)

    @cached_property
    def _sat_at_table(self) -> bool:
        return self.table is not None and tables.chair_of(self.user, self.table) is not None
