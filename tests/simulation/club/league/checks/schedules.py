"""Schedules are fair, as their players see them."""

from collections import Counter
from itertools import combinations, pairwise

from tests.simulation.club.league.checks.judging import check
from tests.simulation.club.league.season import when

LISTED = {"round_robin", "divisions", "groups"}


def _regular_rounds(season):
    """With matches, those of their first games."""
    return [each for each in season.rounds if not each["is_knockout"] and each["match_game"] == 1]


def _regular_tables(season):
    numbers = {each["number"] for each in _regular_rounds(season)}
    return [table for table in season.tables if table["round"] in numbers]


def _rivals(season):
    numbers = {entry["division"] for entry in season.playing}
    return [[e["id"] for e in season.playing if e["division"] == number] for number in numbers]


def _is_as_paired(season):
    """Whether the organizer has left the schedule to the site, and let it run to its end."""
    chosen = any(season.logged(act) for act in ("entry.redivided", "tournament.closed"))
    added = any(not line["automatic"] for line in season.logged("table.added"))
    changed = [when(line["at"]) for line in season.logged("tournament.changed")]
    started_at = when(season.shown["started_at"])
    return not (chosen or added or season.set_by_hand or any(at > started_at for at in changed))


@check("always")
def nobody_sits_at_two_tables_of_a_round(club, season):
    for each in [] if season.is_ladder else season.rounds:
        seated = (entry for table in season.tables_of(each) for entry in table["entries"])
        if twice := [e for e, count in Counter([*seated, *each["byes"]]).items() if count > 1]:
            yield f"{twice} are twice in {each['name']}."


@check()
def rivals_get_the_same_games(club, season):
    """A bye may stand for a game. Only a latecomer may have fewer, and the organizer is told."""
    shown = season.shown
    if shown["format"] not in LISTED or season.stage == "entering" or not _is_as_paired(season):
        return
    tables, started_at = _regular_tables(season), when(shown["started_at"])
    games = Counter(entry for table in tables for entry in table["entries"])
    byes = Counter(e for each in _regular_rounds(season) for e in each["byes"])
    late = {entry for at, entry, came in season.comings if came and at > started_at}
    has_changed = any(at > started_at for at, _entry, _came in season.comings)
    club.ledger.counts["checked: equal games"] += 1
    for rivals in _rivals(season):
        most = max(games[entry] for entry in rivals)
        if not has_changed and (short := [e for e in rivals if games[e] + min(byes[e], 1) < most]):
            yield f"{short} have fewer games than their rivals: {games}"
        if shown["table_size"] == 2 and not (shown["rounds"] or season.legs):
            met = Counter(frozenset(table["entries"]) for table in tables)
            if odd := [pair for pair in combinations(rivals, 2) if met[frozenset(pair)] != 1]:
                yield f"{odd} do not meet exactly once."
        elif not (shown["in_person"] or season.legs) and len(rivals) > 1:
            subjects = [letter.subject for letter in season.mail_to(club.organizer)]
            is_told = any("fewer games" in each or "too late" in each for each in subjects)
            short = [e for e in rivals if e in late and games[e] + byes[e] < most]
            if short and not is_told:
                yield f"{short} have fewer games than their rivals, and the organizer is not told."


@check("always")
def a_division_changes_only_by_the_organizer(club, season):
    """From the moment when a player has one for good: the start, or the last season's end."""
    if season.shown["format"] not in {"divisions", "groups"}:
        season.divisions.clear()
        return
    for entry in season.entries:
        before = season.divisions.get(entry["id"])
        if before and entry["division"] != before and not season.logged("entry.redivided"):
            yield f"{entry['name']} has gone from division {before} to {entry['division']}."
        if entry["division"] and (season.stage != "entering" or entry["state"] == "invited"):
            season.divisions[entry["id"]] = entry["division"]


@check("end")
def no_promotion_is_left_tied(club, season):
    if season.shown["format"] != "divisions":
        return
    playing, moving = {entry["id"] for entry in season.playing}, season.shown["promoted"]
    numbers = sorted({row["division"] for row in season.standings})
    tables = [[row for row in season.standings if row["division"] == n] for n in numbers]
    for upper, lower in pairwise(tables):
        count = min(moving, len(upper) // 2, len(lower) // 2)
        able = [row["rank"] for row in lower if row["entry"] in playing]
        if 0 < count < len(able) and able[count - 1] == able[count]:
            yield f"it was signed off with a tie for the last place that goes up: {lower}"
