"""What other sites and apps read: embedded standings and Atom feeds."""

import re
from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from csp.decorators import csp_replace
from django.conf import settings
from django.contrib.syndication.views import Feed
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from splendor_site.core.links import absolute
from tournaments import access, wording
from tournaments.models import League
from tournaments.selectors import leagues, phases
from tournaments.selectors.archive import Archive, Played
from tournaments.views import rows

EMBEDDED, IN_A_FEED, A_MINUTE = 200, 50, 60
# What XML 1.0 forbids, and DEL, which iCalendar forbids as well.
FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


@xframe_options_exempt
@csp_replace({"frame-ancestors": ["*"]})  # type: ignore[arg-type]  # Its hints allow no path.
@cache_control(public=True, max_age=A_MINUTE)
@require_safe
def embed(request: HttpRequest, pk: int) -> HttpResponse:
    """Render the standings for an iframe.

    It is always the anonymous view and has no form, so the embedding site gains nothing from it.
    """
    tournament = access.tournament_to_see(None, pk)
    context = {
        "tournament": tournament,
        "system": tournament.system,
        "phases": list(phases.titles(tournament).values()),
        "standings": rows.rows(tournament, leagues.standings(tournament)[:EMBEDDED], None),
    }
    return HttpResponse(render_to_string("tournaments/embed.html", context))


class WellFormedAtom(Atom1Feed):
    """An Atom feed that removes the characters that XML forbids from all its texts."""

    def __init__(self, *args: Any, **fields: Any) -> None:
        super().__init__(*args, **self._cleaned(fields))

    def add_item(self, *args: Any, **fields: Any) -> None:
        super().add_item(*args, **self._cleaned(fields))

    @staticmethod
    def _cleaned(fields: dict[str, Any]) -> dict[str, Any]:
        return {
            name: FORBIDDEN.sub("", value) if isinstance(value, str) else value
            for name, value in fields.items()
        }


class Results(Feed[Played, League]):
    feed_type = WellFormedAtom

    def get_object(self, request: HttpRequest, *args: object, **kwargs: int) -> League:
        return access.league_to_visit(None, kwargs["pk"])

    def title(self, league: League) -> str:
        return _("%s: results") % league

    def link(self, league: League) -> str:
        return absolute(league.get_absolute_url())

    def author_name(self, league: League) -> str:
        return league.name

    def items(self, league: League) -> list[Played]:
        return Archive(league, None)[:IN_A_FEED]

    def item_title(self, item: Played) -> str:
        return wording.game(item.lines)

    def item_description(self, item: Played) -> str:
        """Return escaped text, since readers treat a feed's summary as HTML."""
        return escape(item.table.tournament.name if item.table else _("Imported result"))

    def item_link(self, item: Played) -> str:
        return absolute((item.table or item.lines[0].member).get_absolute_url())

    def item_guid(self, item: Played) -> str:
        """Return an id that a correction keeps, so that feed readers replace the old item."""
        name = f"table/{item.table.pk}" if item.table else f"past/{item.past and item.past.pk}"
        return f"tag:{urlsplit(settings.SITE_URL).hostname},2026:{name}"

    def item_pubdate(self, item: Played) -> datetime:
        return item.at

    def item_updateddate(self, item: Played) -> datetime:
        return item.table.result.recorded_at if item.table and item.table.result else item.at
