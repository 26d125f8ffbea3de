"""Queries about a season's rounds, and their conversion for `pairing` and `scoring`."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from django.db.models import QuerySet

from splendor_site.core.phrases import Phrase
from tournaments import pairing, phrases, scoring
from tournaments.models import Chair, Entry, Round, Table, Tournament
from tournaments.selectors import leagues, tables
from tournaments.selectors import matches as stored_matches


def seatings(rounds: Iterable[Round]) -> list[pairing.Round]:
    rounds = list(rounds)
    seated, byes = _seated(rounds), _byes(rounds)
    return [pairing.Round(tuple(seated[r.pk].values()), tuple(byes[r.pk])) for r in rounds]


def compromises(round_: Round) -> list[pairing.Compromise]:
    tournament = round_.tournament
    compared = tournament.rounds.filter(phase=round_.phase, match_game=1)
    *earlier, this = seatings(compared.filter(number__lte=round_.number))
    later = seatings(compared.filter(number__gt=round_.number))
    by_standings = tournament.system.follows_standings and not round_.is_knockout
    found = pairing.compromises(
        this,
        earlier,
        max(map(len, this.tables), default=2) if round_.phase else tournament.table_size,
        apart=leagues.households(tournament),
        ranked=round_.seeds if by_standings and earlier else None,
        later=later,
    )
    if round_.to_final:  # Seeds decide the tables, so only households are checked.
        return [each for each in found if each.kind is pairing.Kind.NOT_APART]
    return found


def upcoming(tournament: Tournament) -> QuerySet[Round]:
    return tournament.rounds.filter(opened_at=None)


def latest(tournament: Tournament) -> Round | None:
    return tournament.rounds.exclude(opened_at=None).last()


def current(tournament: Tournament) -> QuerySet[Round]:
    """Return the latest regular round that has opened, with the rounds that run beside it.

    The later games of matches are left out.
    """
    opened = tournament.rounds.filter(match_game=1).exclude(opened_at=None)
    if (planned := opened.filter(is_extra=False).last()) is None:
        return opened
    return opened.filter(number__gte=together_with(planned)[0].number)


def under_way(tournament: Tournament) -> QuerySet[Round]:
    """Return the opened rounds that have a table without a result."""
    return tournament.rounds.filter(pk__in=tables.undecided(tournament).values("round"))


def together_with(round_: Round) -> QuerySet[Round]:
    """Return this round and those that open, end and are printed with it."""
    tournament = round_.tournament
    if tournament.all_at_once and not round_.is_knockout:
        return tournament.rounds.filter(is_knockout=False)
    if round_.match_round:
        return tournament.rounds.filter(match_round=round_.match_round)
    if round_.is_whole_phase:
        return tournament.rounds.filter(phase=round_.phase)
    return tournament.rounds.filter(pk=round_.pk)


def later_games(round_: Round) -> list[Round]:
    """Return the rounds with the later games of this round's matches."""
    if round_.match_round is None:
        return []
    return list(round_.tournament.rounds.filter(match_round=round_.match_round, match_game__gt=1))


def left_out_of(round_: Round | None) -> list[Entry]:
    """Return the entries with a bye in this round, if an organizer seated it by hand."""
    return list(leagues.entries().filter(byes=round_)) if round_ and round_.is_by_hand else []


def name_with_others(round_: Round) -> Phrase:
    """Return the round's name, or "All rounds" if all of a season's run together."""
    if round_.tournament.all_at_once and together_with(round_).filter(match_game=1).count() > 1:
        return phrases.ALL_ROUNDS
    return phrases.round_name(round_)


def matches(tournament: Tournament, rounds: list[Round]) -> list[list[scoring.Match]]:
    """Return the tables and byes of each of these knockout rounds.

    A disqualified player loses the final. In an earlier round, the format treats them as gone.
    """
    if not rounds:
        return []
    if tournament.match_games > 1:
        return _matches_of_several_games(tournament, rounds)
    seated, byes, here = _seated(rounds), _byes(rounds), Table.objects.filter(round__in=rounds)
    finishes, disqualified = tables.finishes_as_played(here), leagues.disqualified(tournament)
    decided = set(here.exclude(result=None).values_list("pk", flat=True))
    cut_short = set(tables.not_played_out(here).values_list("pk", flat=True))

    def match(round_: Round, table: int, players: tuple[int, ...]) -> scoring.Match:
        is_final = len(seated[round_.pk]) == 1 and not byes[round_.pk]
        going_on = pairing.advancing(len(players), tournament.table_size, tournament.advance)
        result = finishes.get(table, []) if table in decided else None
        if is_final and result and disqualified:
            result = scoring.as_forfeited(result, disqualified)
        return scoring.Match(players, 1 if is_final else going_on, result, table not in cut_short)

    return [
        [match(round_, *table) for table in seated[round_.pk].items()]
        + [scoring.Match([entry], 1, []) for entry in byes[round_.pk]]
        for round_ in rounds
    ]


def _matches_of_several_games(
    tournament: Tournament, rounds: list[Round]
) -> list[list[scoring.Match]]:
    finishes = tables.finishes_as_played(tournament.tables.filter(round__is_knockout=True))
    gone = set(tournament.entries.exclude(state=Entry.State.ACTIVE).values_list("pk", flat=True))
    found, byes = defaultdict(list), _byes(rounds)
    # Whoever went on did not leave during that round.
    went_on = {round_: set(following.seeds) for round_, following in pairwise(rounds)}
    for each in stored_matches.of_rounds(tournament, rounds):
        series, round_ = each.series(finishes, tournament.match_games), each.round
        is_stopped = round_.is_stopped or (round_ == rounds[-1] and not tournament.is_open)
        leavers = gone - went_on.get(round_, set())
        found[round_.pk].append(series.as_match(leavers, is_stopped=is_stopped))
    legs = [found[r.pk] + [scoring.Match([entry], 1, []) for entry in byes[r.pk]] for r in rounds]
    if len(legs[-1]) == 1 and (final := legs[-1][0]).finishes:
        result = scoring.as_forfeited(final.finishes, leagues.disqualified(tournament))
        legs[-1] = [final._replace(finishes=result)]
    return legs


def _seated(rounds: list[Round]) -> dict[int, dict[int, tuple[int, ...]]]:
    """Return the entry ids in seat order, by round id and table id."""
    seated: dict[int, dict[int, tuple[int, ...]]] = defaultdict(dict)
    chairs = Chair.objects.filter(table__round__in=rounds).order_by("table", "index")
    for round_, table, entry in chairs.values_list("table__round", "table", "entry"):
        seated[round_][table] = (*seated[round_].get(table, ()), entry)
    return seated


def _byes(rounds: list[Round]) -> dict[int, list[int]]:
    byes = defaultdict(list)
    for round_, entry in Round.objects.filter(pk__in=[r.pk for r in rounds]).values_list(
        "pk", "byes"
    ):
        if entry:
            byes[round_].append(entry)
    return byes


class Sheet(NamedTuple):
    """A round with everything that is needed to show it."""

    round: Round
    tables: list[Table]
    byes: list[Entry]
    compromises: list[pairing.Compromise]


def sheet(round_: Round, *, reviewed: bool = False) -> Sheet:
    """Load a round. With `reviewed`, add its compromises, which only organizers may see.

    They reveal who shares a household.
    """
    seated = list(tables.with_drafts().filter(round=round_).order_by("number"))
    byes = list(leagues.entries().filter(byes=round_))
    return Sheet(round_, seated, byes, compromises(round_) if reviewed else [])


def draft_sheet(round_: Round) -> Sheet:
    """Load a round for its organizers, combined with the rounds that open together with it."""
    sheets = [sheet(each, reviewed=True) for each in together_with(round_).filter(match_game=1)]
    seated = [table for each in sheets for table in each.tables]
    playing = {entry for table in seated for entry in table.entries}
    byes = dict.fromkeys(e for each in sheets for e in each.byes if e not in playing)
    found = dict.fromkeys(one for each in sheets for one in each.compromises)
    return Sheet(round_, seated, list(byes), list(found))
