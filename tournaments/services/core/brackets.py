"""Updating a knockout's later rounds after a result has changed or a player has left."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from splendor_site.accounts.models import User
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
    later, wrong = _misplaced(table)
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
    """Restart the next round's tables that had the wrong player, and delete the later rounds."""
    later, wrong = _misplaced(table)
    save(table, misseats=False)
    if not wrong:
        return
    _undo(later[1:])
    for old in _affected_tables(later[:1], wrong).exclude(result=None):
        seated = [entry.pk for entry in old.entries]
        seating.cancel_games(Table.objects.filter(pk=old.pk), phrases.CORRECTED)
        old.delete()
        save(seating.set_tables(table.tournament, [seated], later[0])[0], number=old.number)
    _reseat(table, later[:1], wrong, by, reason)
    _drop_stale_warnings(table)


def replace_leaver(tournament: Tournament, entry: Entry, by: User | None) -> None:
    """In an in-person knockout, give a leaver's seat at an undecided table to the next best."""
    season = StoredSeason(tournament)
    if not (tournament.in_person and season.knockout_rounds):
        return
    latest, leg = season.knockout_rounds[-1], len(season.knockout_rounds) - 1
    if (table := latest.tables.filter(chairs__entry=entry, result=None).first()) is None:
        return
    wrong = tournament.system.misplaced(season, leg, leaver=entry.pk)
    if list(wrong.ousted) == [entry.pk] and _is_swap(wrong):
        with schedule.checked(tournament):
            _swap(tournament, [latest], wrong)
        detail = phrases.round_name(latest.number, latest.to_final)
        audit(Act.RESEATED, tournament, by, table=table, detail=detail)
    elif wrong.is_tied and not latest.tables.exclude(result=None).exists():
        _undo([latest])  # It is paired again once the organizer has settled the tie.
    else:
        seating.unseat_leavers(tournament, Table.objects.filter(pk=table.pk))
    announce("rounds.rescheduled", tournament)


def _misplaced(table: Table) -> tuple[list[Round], Misplaced]:
    """Return the knockout rounds opened after this table, and who is misplaced in the first."""
    tournament = table.tournament
    if table.after_cut or not tournament.system.has_knockout:
        return [], Misplaced()
    season, number = StoredSeason(tournament), table.round.number if table.round else 0
    later = [each for each in season.knockout_rounds if each.number > number]
    leg = len(season.knockout_rounds) - len(later)
    return later, tournament.system.misplaced(season, leg) if later else Misplaced()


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
            _swap(tournament, rounds, wrong)
        tell_players([*wrong.ousted, *wrong.incoming], ToPlayer.RESEATED)
    else:
        _undo(rounds)
        tell_players([*first.seeds, *wrong.incoming], ToPlayer.CALLED_OFF)
    announce("rounds.rescheduled", tournament)
    detail = phrases.round_name(first.number, first.to_final)
    audit(Act.RESEATED, tournament, by, table=cause, detail=detail, reason=reason)
    request_sweep(tournament, stale=True)


def _undo(rounds: Sequence[Round]) -> None:
    seating.cancel_games(Table.objects.filter(round__in=rounds), phrases.CORRECTED)
    Round.objects.filter(pk__in=[each.pk for each in rounds]).delete()


def _swap(tournament: Tournament, rounds: Sequence[Round], wrong: Misplaced) -> None:
    swaps = dict(zip(wrong.ousted, wrong.incoming, strict=True))
    reseated = Table.objects.filter(pk__in=[table.pk for table in _affected_tables(rounds, wrong)])
    seating.cancel_games(reseated, phrases.CORRECTED)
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
