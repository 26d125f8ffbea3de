"""Changing a league's settings and making its private seasons public in the same step."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Terms
from splendor_site.accounts.models import User
from splendor_site.core.errors import Invalid, NothingDone
from tournaments.models import League, Tournament
from tournaments.selectors.leagues import private_seasons
from tournaments.services.core.locking import locked_league
from tournaments.services.people import leagues
from tournaments.services.seasons import settings


class Configured(NamedTuple):
    league: League
    published: list[Tournament]


def configure(
    league: League,
    *,
    by: User,
    publish_seasons: bool = False,
    only: Collection[int] | None = None,
    **changes: object,
) -> Configured:
    """Change the league's settings. With `publish_seasons`, make its private seasons public too.

    `only` limits that to these ids. Raises `Invalid` if the league would not be public.
    """
    with locked_league(league.pk) as current:
        if publish_seasons and not changes.get("public", current.public):
            raise Invalid(_("To make the seasons public here, make the league public too."))
        private = private_seasons(current) if publish_seasons else []
        published = [
            settings.configure(season, by=by, visibility=Terms.Visibility.PUBLIC)
            for season in private
            if only is None or season.pk in only
        ]
        try:
            return Configured(leagues.configure(current, by=by, **changes), published)
        except NothingDone:
            if not published:
                raise
            return Configured(current, published)
