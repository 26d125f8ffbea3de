"""Matches of several games, scored from their tables by the manual's rules."""

from collections import defaultdict
from fractions import Fraction

from tests.simulation.club.league import records


def of_round(season, round_):
    """The tables of each match that begins in this round, in the order of the games."""
    found = defaultdict(list)
    for each in season.rounds:
        for table in season.tables_of(each) if each["match_round"] == round_["match_round"] else ():
            found[frozenset(table["entries"])].append(table)
    return list(found.values())


def score(season, games):
    """By entry, the games won. Also the games up to the deciding one, or None if there is none."""
    won, played = dict.fromkeys(games[0]["entries"], Fraction(0)), 0
    for count, game in enumerate(games, 1):
        if not (marks := game["result"] and game["result"]["scores"]):
            continue
        winners = [own["entry"] for own in marks if own["place"] == 1 and not own["forfeit"]]
        won |= {entry: won[entry] + Fraction(1, len(winners)) for entry in winners}
        played += 1
        behind, ahead = sorted(won.values())
        if ahead > behind + max(season.shown["match_games"] - played, 0):
            return won, games[:count]
    return won, None


def contests(season, leg):
    """A knockout round's tables. A match is given as one table, whose prestige is its score."""
    if not season.has_matches:
        return season.tables_of(leg)
    later = season.legs[season.legs.index(leg) + 1 :]
    stayed = {entry["id"] for entry in season.playing}
    stayed.update(records.of_round(later[0]).seeds if later else ())
    is_stopped = records.of_round(leg).is_stopped or (season.shown["closed_at"] and not later)
    return [_as_table(season, games, stayed, is_stopped) for games in of_round(season, leg)]


def _as_table(season, games, stayed, is_stopped):
    won, deciding = score(season, games)
    table = {"entries": list(won), "result": None, "is_decided": bool(deciding)}
    if not all(game["result"] for game in deciding or games):
        return table
    merit = won if deciding or is_stopped else dict.fromkeys(won, 0)
    marks = [
        {"entry": entry, "prestige": merit[entry], "cards": 0}
        | {"forfeit": not (deciding or entry in stayed), "place": -merit[entry]}
        for entry in won
    ]
    return table | {"result": {"scores": marks}}
