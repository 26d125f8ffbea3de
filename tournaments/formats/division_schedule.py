"""The round-robin schedule of one division, or of a whole season without divisions."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import chain, combinations
from typing import NamedTuple

from tournaments import pairing
from tournaments.formats.values import FreeSeat, Rules, Season


class Plan(NamedTuple):
    regular: Sequence[pairing.Round]
    extra: Sequence[pairing.Round] = ()  # The games that the regular rounds have no room for.


class DivisionSchedule:
    def __init__(
        self, rules: Rules, season: Season, players: list[int], usual_games: int, budget: int
    ) -> None:
        self.rules, self.season, self.players, self.budget = rules, season, players, budget
        self.wanted = rules.planned_rounds or usual_games  # Games for each player.
        both = zip(season.outlines, season.seatings, strict=True)
        pairings = [(o, seating) for o, seating in both if o.match_game == 1 and not o.is_knockout]
        self._unopened = [seating for outline, seating in pairings if not outline.is_opened]
        stored = [(outline, self._own_part(seating)) for outline, seating in pairings]
        self.stored = [own for _outline, own in stored if own.tables]
        self.regular_rounds = sum(bool(own.tables) and not o.is_extra for o, own in stored)
        self.byes = pairing.count_byes([own for _outline, own in stored])
        self.games = pairing.count_games(self.stored)

    @cached_property
    def everyone_meets(self) -> bool:
        """Whether each player is to meet each other once, at tables of two."""
        planned, count = self.rules.planned_rounds, len(self.players)
        if self.rules.table_size > 2 or planned is None:
            return self.rules.table_size == 2
        at_first = len({*chain(*self.stored[0].groups)}) if self.stored else count
        longest = pairing.full_rounds(max(count, at_first), 2)
        return at_first - 1 <= planned <= longest and count <= planned + 2

    def lacking_rounds(self, before: Sequence[pairing.Round]) -> Plan:
        """Return the rounds to add to the stored ones, keeping them close to `before`."""
        replaced = [own for own in map(self._own_part, before) if own.tables]
        if self.everyone_meets:
            return self._meeting_everyone(replaced)
        rounds = self._some_rounds(replaced)
        return Plan([*rounds, *self._make_up_round(rounds)])

    def catch_up(self, latecomers: Collection[int]) -> list[pairing.Round]:
        """Return rounds in which late joiners play everyone whom they have yet to meet."""
        if not self.everyone_meets:
            return []
        pairs = [pair for pair in self._unmet if not pair.isdisjoint(latecomers)]
        return self._covering(pairs, 0)

    def free_seats(
        self,
        rounds: Mapping[int, pairing.Round],
        latecomers: Collection[int],
        joinable: Collection[tuple[int, ...]],
    ) -> list[FreeSeat]:
        """Return seats for late joiners in these opened rounds.

        They join a `joinable` table, or form a new table with others who have none.
        """
        found, size, met = [], self.rules.table_size, set(self._met)
        games = self.games - pairing.count_games(self._unopened)
        for at, round_ in rounds.items():
            own = self._own_part(round_)
            seated = set(chain(*own.tables))
            free = [p for p in self.players if p not in seated]
            if not self.everyone_meets:
                free = [player for player in free if games[player] < self.wanted]
            late = [player for player in free if player in latecomers and player not in own.byes]
            for table in own.tables:
                if table in joinable and (joining := late[: max(size - len(table), 0)]):
                    found.append(FreeSeat(at, table, tuple(joining)))
                    games.update(joining)
                    late, free = late[len(joining) :], [p for p in free if p not in joining]
            for new in self._tables_for(late, [p for p in free if p not in late], met):
                found.append(FreeSeat(at, (), new))
                games.update(new)
                met.add(frozenset(new))
        return self._with_fair_seats(found)

    def owed_byes(self) -> list[int]:
        """Return each player once for every game that they missed because an opponent left."""
        if not self.everyone_meets or self._unmet:
            return []
        most = max(self.games[player] for player in self.players)
        missing = {p: most - self.games[p] - self.byes[p] for p in self.players}
        return [player for player in self.players for _bye in range(missing[player])]

    @property
    def _planned_rounds(self) -> int:
        """One round per game, plus one for each full cycle of byes if someone must sit out."""
        count = len(self.players)
        has_bye = sum(pairing.table_sizes(count, self.rules.table_size)) < count
        if has_bye and self.wanted > count and self.wanted % count:
            return self.wanted + self.wanted // (count - 1)
        return self.wanted

    @cached_property
    def _met(self) -> set[frozenset[int]]:
        return set(pairing.pairs_at(table for each in self.stored for table in each.tables))

    @cached_property
    def _unmet(self) -> list[frozenset[int]]:
        pairs = map(frozenset, combinations(self.players, 2))
        return [pair for pair in pairs if pair not in self._met]

    def _own_part(self, round_: pairing.Round) -> pairing.Round:
        players = set(self.players)
        return pairing.Round.of(group for group in round_.groups if not players.isdisjoint(group))

    def _with_fair_seats(self, seats: list[FreeSeat]) -> list[FreeSeat]:
        """Reorder the new tables, so that a late joiner moves first as often as anyone."""
        new = pairing.Round(tuple(each.players for each in seats if not each.table))
        [fair] = pairing.balanced([new], pairing.History(self.stored, self.rules.table_size))
        tables = iter(fair.tables)
        return [each if each.table else each._replace(players=next(tables)) for each in seats]

    def _tables_for(
        self, late: list[int], others: list[int], met: pairing.Pairs
    ) -> list[tuple[int, ...]]:
        if self.rules.table_size > 2:
            free = [*late, *others] if late else []
            sizes = pairing.table_sizes(len(free), self.rules.table_size)
            return list(pairing.Round.of(pairing.chunks(free, sizes)).tables)
        tables: list[tuple[int, ...]] = []
        waiting = dict.fromkeys([*others, *late])
        barred = {*met, *(() if self.everyone_meets else self.season.households)}
        for player in (each for each in late if each in waiting):
            able = (p for p in waiting if p != player and frozenset((p, player)) not in barred)
            if (opponent := next(able, None)) is not None:
                tables.append((opponent, player))
                del waiting[opponent], waiting[player]
        return tables

    def _meeting_everyone(self, replaced: Sequence[pairing.Round]) -> Plan:
        """Return rounds in which every remaining pair meets once, households included."""
        count = len(self.players)
        if not self.stored:
            return Plan(self._paired(self.players, pairing.full_rounds(count, 2), apart=()))
        kept = pairing.patched(replaced, self.players) or []
        meeting = pairing.pairs_at(table for each in kept for table in each.tables)
        if sorted(map(sorted, meeting)) == sorted(map(sorted, self._unmet)):
            return Plan(kept)
        own = [t for each in self.stored for t in each.tables if set(t) <= set(self.players)]
        games = pairing.count_games([pairing.Round(tuple(own))])
        if min(games[player] for player in self.players) >= count - 1:
            return Plan([])  # The organizer has set all their games, with repeats.
        regular = max(pairing.full_rounds(count, 2) - self.regular_rounds, len(replaced))
        rounds = self._covering(self._unmet, regular)
        return Plan(rounds[:regular], rounds[regular:])

    def _covering(self, pairs: pairing.Pairs, regular: int) -> list[pairing.Round]:
        rounds = pairing.cover(pairs, self.players, regular, seed=self.rules.seed)
        return pairing.balanced(rounds, pairing.History(self.stored, 2))

    def _some_rounds(self, replaced: Sequence[pairing.Round]) -> list[pairing.Round]:
        rules, lacking = self.rules, self._planned_rounds - self.regular_rounds
        apart = self.season.households
        if rules.table_size == 2 and self.wanted >= len(self.players) - 1:
            apart = ()
        if lacking <= 0 or (self.season.is_played_out and self.stored and not rules.planned_rounds):
            return []
        if rules.all_at_once and not self.stored:
            size, seed, budget = rules.table_size, rules.seed, self.budget
            rounds = pairing.all_at_once(
                self.players, size, lacking, seed=seed, apart=apart, budget=budget
            )
            return pairing.separate(rounds[0].tables) if len(rounds) < lacking else rounds
        is_patchable = rules.table_size == 2 and len(replaced) == lacking
        kept = pairing.patched(replaced, self.players) if is_patchable else None
        return kept or self._paired(self.players, lacking, apart=apart)

    def _make_up_round(self, added: Sequence[pairing.Round]) -> list[pairing.Round]:
        """Return an extra round for players who are one game short, if that makes all equal."""
        games = self.games + pairing.count_games(added)
        target = min(self.wanted, max(games[player] for player in self.players))
        short = [player for player in self.players if games[player] < target]
        seats = sum(pairing.table_sizes(len(short), self.rules.table_size))
        if not short or seats < len(short) or any(games[p] < target - 1 for p in short):
            return []
        [round_] = self._paired(short, 1, apart=self.season.households, added=added)
        return [round_._replace(byes=tuple(p for p in self.players if p not in short))]

    def _paired(
        self,
        players: list[int],
        rounds: int,
        *,
        apart: pairing.Pairs,
        added: Sequence[pairing.Round] = (),
    ) -> list[pairing.Round]:
        """Pair more rounds. A missed round counts as a bye, so that player gets no second one."""
        played = [
            each._replace(byes=tuple(set(players).difference(*each.tables)))
            for each in [*self.stored, *added]
        ]
        size, seed = self.rules.table_size, self.rules.seed
        return pairing.round_robin(
            players, size, rounds, seed=seed, apart=apart, played=played, budget=self.budget
        )
