"""Standings by docs/help/reference/standings.md, from the API, without the site's code."""

import hashlib
import re
from collections import Counter
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from tests.simulation.club.league import matches
from tests.simulation.club.league.season import when


def scores(table):
    return {score["entry"]: score for score in (table["result"] or {"scores": []})["scores"]}


def places(table):
    """By entry, a key that is lower for the better. Only the site knows who left a game first."""
    found = {
        entry: (1, own["place"], 0) if own["forfeit"] else (0, -own["prestige"], own["cards"])
        for entry, own in scores(table).items()
    }
    return found or dict.fromkeys(table["entries"], (0, 0, 0))


def place(table, entry):
    """Counted from 1, and how many share it."""
    keys = places(table)
    return 1 + sum(key < keys[entry] for key in keys.values()), [*keys.values()].count(keys[entry])


def counted(season):
    """The tables that have scores, without annulled players. One player alone is no game."""
    for table in season.tables:
        kept = [own for entry, own in scores(table).items() if entry not in season.annulled]
        if len(kept) > 1:
            entries = [entry for entry in table["entries"] if entry not in season.annulled]
            yield table | {"entries": entries, "result": table["result"] | {"scores": kept}}


def lost_by(entries, table):
    """The table, as if these entries had been the first to forfeit it."""
    lost = {"forfeit": True, "place": 5}
    marks = [own | lost if entry in entries else own for entry, own in scores(table).items()]
    return table | {"result": table["result"] | {"scores": marks}} if marks else table


def players_of(season, round_):
    return {*round_["byes"], *(e for table in season.tables_of(round_) for e in table["entries"])}


def going_on(season, table):
    shown = season.shown
    return 1 if shown["table_size"] == 2 else min(shown["advance"], len(table["entries"]) - 1)


def mean(numbers):
    numbers = list(numbers)
    return Fraction(sum(numbers), len(numbers) or 1)


def split(levels, merit):
    """Each level's players by `merit(entry, level)`, the highest first."""
    found = []
    for level in levels:
        merits = {entry: merit(entry, level) if len(level) > 1 else 0 for entry in level}
        values = sorted(set(merits.values()), reverse=True)
        found += [[entry for entry in level if merits[entry] == value] for value in values]
    return found


class Settlement(NamedTuple):
    name: object  # A play-off's table id, or a lot's seed.
    is_after_the_cut: bool
    keys: dict  # By entry, lower for the better.


class Scorer:
    """An order is a list of levels, each a list of entries by seed."""

    def __init__(self, season):
        self.season, self.shown = season, season.shown
        self.is_all_knockout = self.shown["format"] == "knockout"
        legs = (
            [] if self.is_all_knockout else [r["number"] for r in season.opened if r["is_knockout"]]
        )
        self.games = [
            table
            for table in counted(season)
            if not table["is_play_off"] and table["round"] not in legs
        ]
        self.byes = [
            e for each in season.opened if each["number"] not in legs for e in each["byes"]
        ]
        self.playing = {entry["id"] for entry in season.playing}
        if self.shown["format"] in {"round_robin", "divisions", "groups"}:
            self.byes = list(self._byes_for_missing_games(legs))

    def _byes_for_missing_games(self, legs):
        """In a listed schedule, a bye scores only if it costs a game that a rival has."""
        season = self.season
        regular = [each for each in season.rounds if each["number"] not in legs]
        games = Counter(e for each in regular for t in season.tables_of(each) for e in t["entries"])
        listed = Counter(entry for each in regular for entry in each["byes"])
        for entry in season.entries:
            rivals = [e["id"] for e in season.playing if e["division"] == entry["division"]]
            had = self.byes.count(own := entry["id"])
            if own in rivals:
                yield from [own] * min(had, max(games[e] for e in rivals) - games[own])
            else:
                yield from [own] * (had - min((listed[e] for e in rivals), default=0))

    def ranks(self):
        levels = self._after_the_knockout() if self.season.legs else self._before_a_knockout()
        ranks = {}
        for level in self._with_the_disqualified_last(levels):
            ranks |= dict.fromkeys(level, len(ranks) + 1)
        return ranks

    def _with_the_disqualified_last(self, levels):
        season, out = self.season, self.season.disqualified
        kept = [[entry for entry in level if entry not in out] for level in levels]
        last = [[e] for level in levels for e in level if e in out and e not in season.annulled]
        is_divided = self.shown["format"] == "divisions" or (
            self.shown["format"] == "groups" and not self._is_past_the_groups()
        )
        numbers = {e["id"]: is_divided and (e["division"] or 0) for e in season.entries}
        return sorted([*filter(None, kept), *last], key=lambda level: numbers[level[0]])

    def _is_past_the_groups(self):
        return self.season.legs or self.shown["closed_at"] or len(self.playing) < 2

    def figures(self, entry):
        """Points, won, drawn and lost."""
        firsts = [sharing for at, sharing in self._places(entry) if at == 1]
        won = firsts.count(1)
        lost = len(self._games(entry)) - len(firsts)
        return float(self.points(entry)), won, len(firsts) - won, lost

    # What a player has earned, by the names of the tie-breaks

    def _games(self, entry):
        return [table for table in self.games if entry in table["entries"]]

    def _finished(self, entry):
        return [table for table in self._games(entry) if not scores(table)[entry]["forfeit"]]

    def _places(self, entry):
        return [place(table, entry) for table in self._finished(entry)]

    def _earned(self, entry):
        for table in self._finished(entry):
            row, (at, sharing) = (
                self.shown["points"][str(len(table["entries"]))],
                place(table, entry),
            )
            yield mean(Fraction(str(row[at - 1 + step])) for step in range(sharing))

    def points(self, entry, level=()):
        for_byes = Fraction(str(self.shown["bye_points"])) * self.byes.count(entry)
        return sum(self._earned(entry)) + for_byes - self._penalty(entry)

    def _penalty(self, entry):
        return self.season.penalties[entry] + self.season.lost_for_slow_play(entry)

    def wins(self, entry, level):
        return sum(Fraction(1, sharing) for at, sharing in self._places(entry) if at == 1)

    def prestige_index(self, entry, level):
        def index(table):
            if (own := scores(table)[entry])["forfeit"]:
                return 0
            par = mean(s["prestige"] for s in scores(table).values() if not s["forfeit"])
            return own["prestige"] / par if par else 1

        return mean(map(index, self._games(entry)))

    def percent_of_winner(self, entry, level):
        def share(table):
            if (own := scores(table)[entry])["forfeit"]:
                return 0
            best = max(s["prestige"] for s in scores(table).values() if not s["forfeit"])
            return Fraction(own["prestige"], best) if best else 1

        return mean(map(share, self._games(entry)))

    def opponents_strength(self, entry, level):
        faced = [other for t in self._games(entry) for other in t["entries"] if other != entry]
        return mean(mean(self._earned(other)) for other in faced)

    def head_to_head(self, entry, level):
        for one, other in combinations(level, 2):
            if not any(other in table["entries"] for table in self._games(one)):
                return 0
        return sum(
            (keys[entry] < keys[other]) - (keys[entry] > keys[other])
            for keys in map(places, self._games(entry))
            for other in level
            if other in keys
        )

    # Orders

    def by_division(self):
        return [self._by_points(division) for division in self._divisions]

    @cached_property
    def _divisions(self):
        """Whoever has left is ranked if they had a table that began, or a bye."""
        season = self.season
        begun = [*season.undecided, *(table for table in season.tables if table["result"])]
        ranked = self.playing.union(*(table["entries"] for table in begun))
        ranked = ranked.union(*(each["byes"] for each in season.opened))
        rows = [entry for entry in season.entries if entry["id"] in ranked]
        numbers = sorted({entry["division"] or 0 for entry in rows})
        return [[e["id"] for e in rows if (e["division"] or 0) == number] for number in numbers]

    def _by_points(self, entries):
        levels = [entries]
        first = ["wins"] if self.shown["rank_by_wins"] else []
        for name in (*first, "points", *self.shown["tie_breaks"]):
            levels = split(levels, getattr(self, name))
        return self._settled(levels, after_the_cut=False)

    def _before_a_knockout(self):
        if self.is_all_knockout:
            return self._divisions
        groups = self.by_division()
        if not (self.shown["format"] == "groups" and self._is_past_the_groups()):
            return [level for group in groups for level in group]
        above = {
            entry: sum(map(len, group[:at]))
            for group in groups
            for at, level in enumerate(group)
            for entry in level
        }

        def merit(entry, level):
            games = len(self._games(entry)) + self.byes.count(entry)
            return -above[entry], self.points(entry) / (games or 1)

        return self._settled(split([list(above)], merit), after_the_cut=False)

    def _after_the_knockout(self):
        season, before = self.season, self._before_a_knockout()
        seeds, reached, ties = [entry for level in before for entry in level], {}, []
        for depth, leg in enumerate(season.legs):
            tables = matches.contests(season, leg)
            is_final = len(tables) + len(leg["byes"]) == 1
            tables = [lost_by(season.disqualified if is_final else (), each) for each in tables]
            is_open_ended = leg is season.legs[-1] and not is_final
            for entry in leg["byes"]:
                reached[entry] = depth + (is_open_ended and entry in self.playing), 0, 0, 0
            for table in tables:
                through, tied = self._through(table, seeds) if is_open_ended else ((), ())
                ties += [tied] if tied else []
                # Those still playing rank below those who are through.
                unscored = 0, -5 if is_open_ended and not table["result"] else 0
                for entry in table["entries"]:
                    own = scores(table).get(entry)
                    merit = (-own["forfeit"], -place(table, entry)[0]) if own else unscored
                    reached[entry] = depth + (entry in through), 0, *merit
                    if entry in tied:
                        reached[entry] = depth + 0.5, -len(ties), *merit
        order = [
            entry
            for level in split([[e for e in seeds if e in reached]], lambda e, _: reached[e])
            for entry in level
        ]
        still_in = [entry for entry in order if reached[entry][0] > depth]
        top = []
        if all(table["result"] for table in tables) and (
            self.shown["closed_at"] or len(still_in) < 2
        ):
            best = [entry for entry in order if reached[entry] == reached[order[0]]]
            if still_in:  # No final was played, so the winners of the last round are level.
                place_of = {entry: max(-reached[entry][-1], 1) for entry in still_in}
                best = [entry for entry in still_in if place_of[entry] == min(place_of.values())]
            top = self._settled([best], after_the_cut=True)
            order = [entry for entry in order if entry not in best]
        rest = []
        for entry in order:
            if rest and any({entry, rest[-1][0]} <= set(tied) for tied in ties):
                rest[-1].append(entry)
            else:
                rest.append([entry])
        missed = ([entry for entry in level if entry not in reached] for level in before)
        return [*top, *rest, *filter(None, missed)]

    def _through(self, table, seeds):
        """Who goes on, and who is tied for that. Seeds count only after a game played out."""
        if not table["result"]:
            return table["entries"], []
        keys, room = places(table), going_on(self.season, table)
        able = [e for e in seeds if e in keys and e in self.playing and keys[e][0] == 0]
        if self._is_played_out(table):
            return sorted(able, key=keys.get)[:room], []
        by_place = [[e for e in able if keys[e] == key] for key in sorted({keys[e] for e in able})]
        through = []
        for level in self._settled(by_place, after_the_cut=True):
            if len(through) + len(level) > room:
                return through, level if len(through) < room else []
            through += level
        return through, []

    def _is_played_out(self, table):
        if self.season.has_matches:
            return table["is_decided"]
        own = scores(table).values()
        if not own or any("cards" in each["unknown"] and not each["forfeit"] for each in own):
            return False
        if not table["game"] or table["id"] in self.season.ruled_on:
            return True
        club = self.season.club
        log = club.site.read(club.organizer, f"games/{table['game']}/moves")
        return all(row["move"] != "end" for row in log)

    def _settled(self, levels, *, after_the_cut):
        """By play-offs and then lots, each if all who are level took part."""
        if all(len(level) == 1 for level in levels):
            return levels
        levels = split(levels, lambda entry, _: entry not in self.season.disqualified)
        for _name, is_after, keys in self._settlements():
            if is_after == after_the_cut:
                order = sorted(keys.values(), reverse=True)
                levels = split(
                    levels,
                    lambda e, level, k=keys, o=order: k.keys() >= {*level} and o.index(k[e]),
                )
        return levels

    def _settlements(self):
        season = self.season

        def is_after(line):
            return bool(season.legs) and when(line["at"]) > when(season.legs[0]["opened_at"])

        lines = {line["table"]: line for line in season.logged("tie.play_off")}
        decided = [table for table in counted(season) if table["is_play_off"]]
        for table in sorted(decided, key=lambda table: when(table["result"]["ended_at"])):
            yield Settlement(table["id"], is_after(lines[table["id"]]), places(table))
        for line in season.logged("tie.lot"):
            seed, entries = re.search(
                r"seed: (\w+)\. Order of entries: (.*)", line["detail"]
            ).groups()
            hashes = {
                int(entry): hashlib.sha256(f"{seed}:{entry}".encode()).hexdigest()
                for entry in entries.split(", ")
            }
            yield Settlement(seed, is_after(line), hashes)
