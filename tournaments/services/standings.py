"""Storing what follows from the results. The caller holds the league's lock.

Everything is computed from scratch, so a correction needs no special care.
"""

from operator import attrgetter

from tournaments import scoring
from tournaments.models import League, Member, Standing, Tournament
from tournaments.selectors import ladders, tables
from tournaments.services.events import announce

FIGURES = ["rank", "points", "won", "drawn", "lost"]
_figures = attrgetter(*FIGURES)


def refresh(league: League) -> None:
    """Bring stale standings up to date, and the ratings with them."""
    stale = list(league.tournaments.filter(standings_stale=True))
    if not stale:
        return
    for tournament in stale:
        rank(tournament)
        announce("standings.changed", tournament)
    _rate(league)
    league.tournaments.filter(standings_stale=True).update(standings_stale=False)


def rank(tournament: Tournament) -> None:
    rungs = ladders.rungs(tournament)
    tallies = scoring.tally(rungs, tables.finishes_by_entry(tournament))
    rows = [_row(tournament, entry, rung, tallies[entry]) for entry, rung in rungs.items()]
    stored = {row.entry_id: _figures(row) for row in tournament.standings.all()}
    tournament.standings.filter(entry__in=stored.keys() - rungs.keys()).delete()
    Standing.objects.bulk_create(
        (row for row in rows if _figures(row) != stored.get(row.entry_id)),
        update_conflicts=True,
        unique_fields=["entry"],
        update_fields=FIGURES,
    )


def _row(tournament: Tournament, entry: int, rank: int, tally: scoring.Tally) -> Standing:
    return Standing(
        tournament=tournament,
        entry_id=entry,
        rank=rank,
        points=float(tally.points),
        won=tally.won,
        drawn=tally.drawn,
        lost=tally.lost,
    )


def _rate(league: League) -> None:
    ratings = scoring.ratings(tables.rated_finishes_by_member(league))
    changed = [
        Member(pk=member, rating=rating)
        for member, stored in league.members.values_list("pk", "rating")
        if (rating := ratings.get(member, scoring.FIRST_RATING)) != stored
    ]
    Member.objects.bulk_update(changed, ["rating"], batch_size=200)
