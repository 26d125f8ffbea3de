"""The standings are those that a second scorer finds."""

from tests.simulation.club.league import phases, rungs, scorer
from tests.simulation.club.league.checks.judging import check


@check()
def the_standings_equal_a_second_scorer(club, season):
    if season.stage == "entering":
        return
    own = phases.HeatsScorer(season) if season.is_heats else scorer.Scorer(season)
    ranks = rungs.of(season) if season.is_ladder else own.ranks()
    due = {entry: (rank, *own.figures(entry)) for entry, rank in ranks.items()}
    columns = ("rank", "points", "won", "drawn", "lost")
    shown = {row["entry"]: tuple(map(row.get, columns)) for row in season.standings}
    club.ledger.counts["checked: standings"] += 1
    for row in season.standings:
        club.ledger.counts[f"ranked by: {row['decided_by'] or 'points or rung'}"] += 1
    if shown != due:
        yield f"by entry, {columns} are\n{shown}, and should be\n{due}"
    elif list(shown.values()) != sorted(shown.values(), key=lambda row: row[0]):
        yield f"the rows are out of order: {shown}"
