"""Updating the rounds after a cut, when a result has changed or a qualifier has left."""

from collections.abc import Sequence
from itertools import chain

from django.db.models import Q, QuerySet

from games.models import Game
from games.play import rulings
from splendor_site.accounts.models import User
from splendor_site.core.phrases import Text
from splendor_site.core.rows import save
from tournaments import phrases
from tournaments.formats.values import Misplaced
from tournaments.mail_kinds import ToPlayer
from tournaments.models import Act, Entry, Round, Table, Tournament
from tournaments.selectors import tables
from tournaments.selectors.seasons import StoredSeason
from tournaments.services.core import schedule, seating
from tournaments.services.core.notifications import announce, audit, request_sweep, tell_players


def follow(table: Table, by: User | None) -> None:
    """Reseat the later rounds to match this table's result.

    If an affected table has been played, or the season is closed, set `Table.misseats` instead, so
    that an organizer decides.
    """
    cuts, wrong = _misplaced(table)
    later = list(chain(*cuts))
    played = _affected_tables(later, wrong).filter(
        Q(result__isnull=False) | Q(game__sequence__gt=0)
    )
    must_choose = bool(wrong) and (not table.tournament.is_running or played.exists())
    if table.misseats != must_choose:
        save(table, misseats=must_choose)
    if wrong and not must_choose:
        _reseat(table, later, wrong, by)
    _drop_stale_warnings(table)


def play_again(table: Table, by: User, reason: str) -> None:
    """Restart the tables after the next cut that had the wrong player. Delete any later rounds."""
    cuts, wrong = _misplaced(table)
    save(table, misseats=False)
    if not wrong:
        return
    tell_players(_undo(list(chain(*cuts[1:]))), ToPlayer.CALLED_OFF)
    _reseat(table, cuts[0], wrong, by, reason)
    _drop_stale_warnings(table)


def fill_vacancies(tournament: Tournament) -> bool:
    """Give the next best players the places of qualifiers who left before their phase began.

    Returns whether a place stays open, because the next best are tied.
    """
    season = StoredSeason(tournament)
    if not (change := tournament.system.replacements(season)):
        return change.is_tied
    tournament.rounds.filter(is_draft=True).delete()
    with schedule.checked(tournament):
        others = _swap(tournament, season.cuts[-1], change, phrases.PLAYER_REPLACED)
    for entry in tournament.entries.filter(pk__in=change.incoming):
        detail = phrases.round_name(season.cuts[-1][0])
        audit(Act.PLACE_FILLED, tournament, None, member=entry.member, detail=detail)
    tell_players(change.incoming, ToPlayer.PLACE_OFFERED)
    tell_players(others, ToPlayer.NEW_OPPONENT)
    announce("rounds.rescheduled", tournament)
    request_sweep(tournament, stale=True)
    return change.is_tied


def replace_leaver(tournament: Tournament, entry: Entry, by: User | None) -> None:
    """In an in-person knockout, give a leaver's seat at an undecided table to the next best.

    A match that has a result in any game is lost instead.
    """
    season = StoredSeason(tournament)
    if not (tournament.in_person and season.knockout_rounds):
        return
    latest, leg = season.knockout_rounds[-1], len(season.knockout_rounds) - 1
    own = tournament.tables.filter(round__in=season.cuts[-1], chairs__entry=entry)
    if (table := own.filter(round=latest).first()) is None or own.exclude(result=None).exists():
        return
    wrong = tournament.system.misplaced(season, leg, leaver=entry.pk)
    decided = tournament.tables.filter(round__in=season.cuts[-1]).exclude(result=None)
    if list(wrong.ousted) == [entry.pk] and _is_swap(wrong):
        with schedule.checked(tournament):
            _swap(tournament, season.cuts[-1], wrong)
        detail = phrases.round_name(latest)
        audit(Act.RESEATED, tournament, by, table=table, detail=detail)
    elif wrong.is_tied and not decided.exists():
        _undo(season.cuts[-1])  # It is paired again once the organizer has settled the tie.
    else:
        seating.unseat_leavers(tournament, Table.objects.filter(pk=table.pk))
    announce("rounds.rescheduled", tournament)


def _misplaced(table: Table) -> tuple[list[list[Round]], Misplaced]:
    """Return who is misplaced after the first cut that this table affects.

    Also return the opened rounds after that cut, and after each later one.
    """
    tournament, round_ = table.tournament, table.round
    if table.after_cut or not tournament.system.has_cuts:
        return [], Misplaced()
    season = StoredSeason(tournament)
    if round_:
        passed = sum(first.number <= round_.number for first, *_others in season.cuts)
    else:  # A play-off.
        passed = table.phase - 1 if table.phase else 0
    # Points that carry over count for every later cut.
    affected = range(passed, len(season.cuts))[: None if tournament.carry_over else 1]
    for leg in affected:
        if wrong := tournament.system.misplaced(season, leg):
            return season.cuts[leg:], wrong
    return [], Misplaced()


def _drop_stale_warnings(table: Table) -> None:
    """Clear `misseats` on other tables that this change has also resolved."""
    for other in tables.misseating(table.tournament).exclude(pk=table.pk):
        if not _misplaced(other)[1]:
            save(other, misseats=False)


def _is_swap(wrong: Misplaced) -> bool:
    """Return whether as many players come in as go out. Not so if a whole table forfeits."""
    return len(wrong.ousted) == len(wrong.incoming)


def _affected_tables(rounds: Sequence[Round], wrong: Misplaced) -> QuerySet[Table]:
    found = Table.objects.filter(round__in=rounds)
    return found.filter(chairs__entry__in=wrong.ousted).distinct() if _is_swap(wrong) else found


def _reseat(
    cause: Table, rounds: Sequence[Round], wrong: Misplaced, by: User | None, reason: str = ""
) -> None:
    tournament, first = cause.tournament, rounds[0]
    tournament.rounds.filter(is_draft=True).delete()
    if _is_swap(wrong):
        with schedule.checked(tournament):
            others = _swap(tournament, rounds, wrong)
        tell_players([*wrong.ousted, *wrong.incoming], ToPlayer.RESEATED)
        tell_players(others, ToPlayer.RESTARTED)
    else:
        _undo(rounds)
        tell_players([*first.seeds, *wrong.incoming], ToPlayer.CALLED_OFF)
    announce("rounds.rescheduled", tournament)
    detail = phrases.round_name(first)
    audit(Act.RESEATED, tournament, by, table=cause, detail=detail, reason=reason)
    request_sweep(tournament, stale=True)


def _cancel(affected: QuerySet[Table], why: Text) -> list[int]:
    """Cancel these tables' games without result emails. Return the active entries who had one."""
    games = list(Game.objects.filter(table__in=affected).values_list("pk", flat=True))
    seating.cancel_games(affected, why)
    rulings.withdraw_result_emails(games)
    seated = Entry.objects.filter(chairs__table__game__in=games, state=Entry.State.ACTIVE)
    return sorted(set(seated.values_list("pk", flat=True)))


def _undo(rounds: Sequence[Round]) -> list[int]:
    """Delete these rounds. Return the active entries who had a game in them."""
    players = _cancel(Table.objects.filter(round__in=rounds), phrases.CORRECTED)
    Round.objects.filter(pk__in=[each.pk for each in rounds]).delete()
    return players


def _swap(
    tournament: Tournament, rounds: Sequence[Round], wrong: Misplaced, why: Text = phrases.CORRECTED
) -> list[int]:
    """Give the seats of the ousted to the incoming, and start those tables from the beginning.

    Returns the other entries whose games were restarted.
    """
    swaps, affected = (
        dict(zip(wrong.ousted, wrong.incoming, strict=True)),
        _affected_tables(rounds, wrong),
    )
    players = _cancel(affected, why)
    for old in affected.filter(Q(result__isnull=False) | Q(round__match_game__gt=1)):
        seated = [entry.pk for entry in old.entries]
        old.delete()
        if old.round and old.round.match_game == 1:
            save(seating.set_tables(tournament, [seated], old.round)[0], number=old.number)
    reseated = Table.objects.filter(pk__in=[table.pk for table in affected.all()])
    reseated.update(game=None)
    members = dict(tournament.entries.values_list("pk", "member"))
    for ousted, incoming in swaps.items():
        for table in reseated:
            table.chairs.filter(entry=ousted).update(entry=incoming, member=members[incoming])
    for round_ in rounds:
        round_.byes.set([swaps.get(entry.pk, entry.pk) for entry in round_.byes.all()])
        save(round_, seeds=[swaps.get(entry, entry) for entry in round_.seeds])
    for round_ in {table.round for table in reseated if table.round}:
        seating.reopen(round_)
    seating.unseat_leavers(tournament, reseated)
    seating.start_games(tournament, reseated)
    return [entry for entry in players if entry not in swaps]
