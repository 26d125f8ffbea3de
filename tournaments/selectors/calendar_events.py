"""The dates of a player's seasons, for their calendar feed."""

from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from splendor_site.accounts.models import User
from tournaments.models import Entry, Round, Tournament
from tournaments.selectors import leagues


class Date(NamedTuple):
    at: datetime
    key: str  # A stable id, so that a calendar moves the event when its date changes.
    title: str
    season: Tournament


def of(player: User) -> list[Date]:
    own = Entry.objects.filter(member__user=player, state=Entry.State.ACTIVE)
    seasons = leagues.tournaments().filter(pk__in=own.values("tournament")).in_bulk()
    found = []

    def add(at: datetime | None, key: str, title: str, season: Tournament) -> None:
        if at:
            found.append(Date(at, key, f"{season}: {title}", season))

    for pk, season in seasons.items():
        add(season.started_at or season.starts_at, f"season-{pk}-start", _("the start"), season)
        add(season.closed_at or season.closes_at, f"season-{pk}-close", _("the close"), season)
    for each in Round.objects.filter(tournament__in=seasons, is_draft=False):
        season, key = seasons[each.tournament_id], f"round-{each.pk}"
        add(each.opened_at, f"{key}-start", _("%s begins") % each, season)
        ends_at = each.ends_at and (each.ended_at or each.ends_at)
        add(ends_at, f"{key}-end", _("%s ends") % each, season)
    return sorted(found, key=lambda date: (date.at, date.key))
