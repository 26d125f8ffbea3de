"""Storing what follows from the results. The caller holds the league's lock.

Everything is computed from scratch, so a correction needs no special care.
"""

from operator import attrgetter

from tournaments import scoring
from tournaments.models import League, Member, Standing, Tournament
from tournaments.selectors import rankings, tables
from tournaments.services.events import announce

FIGURES = ["position", "rank", "decided_by", "points", "won", "drawn", "lost"]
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
    order, tallies = rankings.ranking(tournament) if tournament.started_at else ([], {})
    rows = [
        _row(tournament, position, ranked, tallies[ranked.player])
        for position, ranked in enumerate(order, 1)
    ]
    stored = {row[0]: row[1:] for row in tournament.standings.values_list("entry", *FIGURES)}
    tournament.standings.filter(entry__in=stored.keys() - {row.player for row in order}).delete()
    Standing.objects.bulk_create(
        (row for row in rows if _figures(row) != stored.get(row.entry_id)),
        update_conflicts=True,
        unique_fields=["entry"],
        update_fields=FIGURES,
    )


def _row(
    tournament: Tournament, position: int, ranked: scoring.Ranked, tally: scoring.Tally
) -> Standing:
    return Standing(
        tournament_id=tournament.pk,
        entry_id=ranked.player,
        position=position,
        rank=ranked.rank,
        decided_by=ranked.decided_by,
        points=float(tally.points),
        won=tally.won,
        drawn=tally.drawn,
        lost=tally.lost,
    )


def _rate(league: League) -> None:
    ratings = scoring.ratings(tables.rated_finishes_by_member(league))
    changed = [
        Member(pk=member, league_id=league.pk, rating=rating)
        for member, stored in league.members.values_list("pk", "rating")
        if (rating := ratings.get(member, scoring.FIRST_RATING)) != stored
    ]
    # An upsert, since `bulk_update` takes several times as long to build its SQL.
    Member.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["id"], update_fields=["rating"]
    )
