"""Adding and starting the later games of matches. A format pairs only their first games."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from splendor_site.core.rows import save_many
from tournaments import phrases
from tournaments.models import Round, Table, Tournament
from tournaments.selectors import leagues, matches, rounds, tables
from tournaments.selectors.matches import StoredMatch
from tournaments.services.core import schedule, seating
from tournaments.services.core.notifications import announce, request_sweep

SHARED = ("match_round", "is_draft", "is_knockout", "to_final", "seeds", "opened_at")
NewGames = dict[int, list[StoredMatch]]  # By the number of the game.


def follow_results(tournament: Tournament) -> None:
    """Give each match the games that its results so far call for, and start those that are due."""
    if tournament.match_games == 1:
        return
    first_games = list(tournament.rounds.filter(match_game=1, is_draft=False))
    playing = set(leagues.playing(tournament).values_list("pk", flat=True))
    if first_games and first_games[-1].is_knockout:
        _follow_knockout(tournament, first_games[-1], playing)
    else:
        _list_all_games(tournament, [each for each in first_games if not each.ended_at], playing)
    _start_due_games(tournament)


def _follow_knockout(tournament: Tournament, first: Round, playing: Collection[int]) -> None:
    """Add a game to each undecided match that has none, and drop those no longer needed."""
    own = tournament.tables.filter(round__match_round=first.match_round)
    finishes, needed, dropped = tables.finishes_as_played(own), defaultdict(list), []
    for match in matches.of_rounds(tournament, [first]):
        series = match.series(finishes, tournament.match_games)
        needless = match.after_the_decision(series)
        if has_leaver := any(player not in playing for player in match.players):
            needless += [table for table in match.tables.values() if table.game_id is None]
        dropped += [table.pk for table in needless if table.result_id is None]
        can_go_on = not (has_leaver or first.is_stopped)
        if can_go_on and series.needs_a_game(two_at_once=tournament.two_at_once):
            needed[max(match.tables) + 1].append(match)
    if dropped:
        seating.cancel_games(own.filter(pk__in=dropped), phrases.MATCH_DECIDED)
        own.filter(pk__in=dropped).delete()
    _add(first, needed)
    tournament.rounds.filter(match_round=first.match_round, match_game__gt=1, tables=None).delete()


def _list_all_games(
    tournament: Tournament, first_games: Sequence[Round], playing: Collection[int]
) -> None:
    """Outside a knockout every game of a match is played, so all are listed at once.

    In a round that was stopped, that goes only for a match that has been set or restarted since.
    """
    seating.unseat_leavers(tournament, tournament.tables.filter(is_held=True, result=None))
    missing: dict[Round, NewGames] = defaultdict(lambda: defaultdict(list))
    for match in matches.of_rounds(tournament, first_games):
        is_stopped = match.round.is_stopped and any(t.result_id for t in match.tables.values())
        if all(player in playing for player in match.players) and not is_stopped:
            for game in set(range(2, tournament.match_games + 1)) - match.tables.keys():
                missing[match.round][game].append(match)
    if missing:
        with schedule.checked(tournament):
            for first, games in missing.items():
                _add(first, games)


def _add(first: Round, games: NewGames) -> None:
    """Add held tables for these games."""
    for game, each in sorted(games.items()):
        round_ = _round_for(first, game)
        seated = [matches.seated_in(match.players, game) for match in each]
        round_.byes.remove(*(player for players in seated for player in players))
        added = seating.set_tables(first.tournament, seated, round_)
        for table, match in zip(added, each, strict=True):
            table.number, table.is_held = next(iter(match.tables.values())).number, True
        save_many(Table, added, "number", "is_held")


def _round_for(first: Round, game: int) -> Round:
    """Return the round for this game of the matches. In a knockout it may have to be created."""
    later = rounds.later_games(first)
    if found := next((each for each in later if each.match_game == game), None):
        seating.reopen(found)
        return found
    created = first.tournament.rounds.create(
        number=[first, *later][-1].number + 1,
        match_game=game,
        ends_at=None if first.ended_at else first.ends_at,
        **{name: getattr(first, name) for name in SHARED},
    )
    announce("round.published", first.tournament, round=created.number)
    return created


def _start_due_games(tournament: Tournament) -> None:
    held = tables.undecided(tournament).filter(is_held=True)
    first_games = tournament.rounds.filter(
        match_round__in=held.values("round__match_round"), match_game=1
    )
    due = []
    for match in matches.of_rounds(tournament, list(first_games)):
        undecided = [(game, t) for game, t in match.tables.items() if t.result_id is None]
        for at, (game, table) in enumerate(undecided):
            if table.is_held and (at == 0 or (game == 2 and tournament.two_at_once)):
                due.append(table.pk)
    if due:
        released = tournament.tables.filter(pk__in=due)
        released.update(is_held=False)
        seating.start_games(tournament, released)
        request_sweep(tournament)
