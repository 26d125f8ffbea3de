"""A season's divisions, and what is unfair about its stored schedule."""

from collections import defaultdict
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.presenting import words
from tournaments import pairing
from tournaments.models import Entry, Tournament
from tournaments.selectors import leagues
from tournaments.selectors.seasons import StoredSeason


class Division(NamedTuple):
    number: int
    name: str
    playing: list[Entry]
    awaited: list[Entry]  # Invited. They get this division if they accept, even after the start.


def divisions(tournament: Tournament) -> list[Division]:
    """Return the season's divisions. Before the start, those that it would start with now."""
    system, season = tournament.system, StoredSeason(tournament)
    if not system.shows_divisions(season):
        return []
    planned = {} if tournament.has_started else system.divide(season)
    found = defaultdict(list)
    states = [Entry.State.ACTIVE, Entry.State.INVITED]
    for entry in leagues.entries().filter(tournament=tournament, state__in=states):
        if number := planned.get(entry.pk, entry.division):
            found[number].append(entry)
    return [
        Division(
            number,
            system.division_name(number),
            [entry for entry in entries if entry.is_active],
            [entry for entry in entries if not entry.is_active],
        )
        for number, entries in sorted(found.items())
    ]


def division_names(tournament: Tournament) -> dict[int, str]:
    """Return the name of each active entry's division, by entry id."""
    return {entry.pk: each.name for each in divisions(tournament) for entry in each.playing}


def flaws(tournament: Tournament) -> list[pairing.Flaw]:
    return tournament.system.flaws(StoredSeason(tournament))


def short_of_games(tournament: Tournament) -> list[int]:
    """Return the ids of entries that have fewer games than their rivals."""
    found = (each for each in flaws(tournament) if each.kind is pairing.FlawKind.FEWER_GAMES)
    return [player for each in found for player in each.players]


def warnings(tournament: Tournament) -> list[str]:
    """Return a sentence for each unfairness that an organizer can still fix."""
    if not (tournament.is_open and tournament.system.is_open(StoredSeason(tournament))):
        return []
    alone = _("%(name)s is alone in %(division)s, and has no games until another player joins it.")
    every = divisions(tournament)
    found = [
        alone % {"division": each.name, "name": each.playing[0]}
        for each in every
        if len(each.playing) == 1 and len(every) > 1
    ]
    if short := list(leagues.entries().filter(pk__in=short_of_games(tournament))):
        sentence = ngettext(
            "%s has fewer games than their rivals. You can add a game for them.",
            "%s have fewer games than their rivals. You can add games for them.",
            len(short),
        )
        found.append(sentence % words.first_few(short))
    return found
