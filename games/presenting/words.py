"""Lists, times and tokens in the reader's language."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games import rules
from games.models import Terms

COLOUR_NAMES = {
    rules.Colour.WHITE: gettext_lazy("white"),
    rules.Colour.BLUE: gettext_lazy("blue"),
    rules.Colour.GREEN: gettext_lazy("green"),
    rules.Colour.RED: gettext_lazy("red"),
    rules.Colour.BLACK: gettext_lazy("black"),
    rules.Colour.GOLD: gettext_lazy("gold"),
}


def listed(items: Sequence[object]) -> str:
    return str(get_text_list([str(item) for item in items], _("and")))


def colour(which: rules.Colour) -> str:
    return str(COLOUR_NAMES[which])


def letter(which: rules.Colour) -> str:
    """The same as on the gems in pieces.css."""
    return "WBGRKY"[which]


def tokens(counts: rules.Tokens) -> str:
    """As in "2 white and 1 gold"."""
    pairs = zip(rules.COLOURS, counts, strict=False)
    return listed([f"{count} {colour(which)}" for which, count in pairs if count]) or _("nothing")


def when(at: datetime) -> str:
    """In the active time zone, which is named."""
    local = timezone.localtime(at)
    return f"{date_format(local, 'D j M, H:i')} {local.tzname()}"


def duration(seconds: int) -> str:
    """In the largest unit that is exact."""
    if seconds % 86400 == 0:
        return ngettext("%d day", "%d days", seconds // 86400) % (seconds // 86400)
    if seconds % 3600 == 0:
        return ngettext("%d hour", "%d hours", seconds // 3600) % (seconds // 3600)
    if seconds % 60 == 0:
        return ngettext("%d minute", "%d minutes", seconds // 60) % (seconds // 60)
    return ngettext("%d second", "%d seconds", seconds) % seconds


def clock_rules(terms: Terms) -> str:
    if terms.on_timeout == Terms.OnTimeout.FORFEIT:
        sentence = _("You have %(time)s for each turn, and are out of the game if it runs out.")
    else:
        sentence = _("You have %(time)s for each turn; after that a simple move is played for you.")
    return sentence % {"time": duration(terms.turn_seconds)}


def card(which: rules.Card) -> str:
    facts = {"id": which.id, "colour": colour(which.bonus), "points": which.points}
    if which.points:
        return _("card %(id)s (%(colour)s, %(points)s prestige)") % facts
    return _("card %(id)s (%(colour)s)") % facts
