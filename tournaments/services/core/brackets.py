"""Keeping a knockout's later rounds true to a result that has changed."""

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
from tournaments.services.core.notifications import announce, audit, call_sweep, tell_players


def follow(table: Table, by: User | None) -> None:
    """Seat unplayed tables again. If one has been played at, or no more games may start, the
    organizers must choose.
    """
    later, wrong = _misplaced(table)
    played = _concerned(later, wrong).filter(Q(result__isnull=False) | Q(game__sequence__gt=0))
    must_choose = bool(wrong) and (not table.tournament.is_running or played.exists())
    if table.misseats != must_choose:
        save(table, misseats=must_choose)
    if wrong and not must_choose:
        _put_right(table, later, wrong, by)
    _drop_stale_warnings(table)


def play_again(table: Table, by: User, reason: str) -> None:
    """The next round's tables with the wrong player start anew, and later rounds are undone."""
    later, wrong = _misplaced(table)
    save(table, misseats=False)
    if not wrong:
        return
    _undo(later[1:])
    for old in _concerned(later[:1], wrong).exclude(result=None):
        seated = [entry.pk for entry in old.entries]
        seating.call_off(Table.objects.filter(pk=old.pk), phrases.CORRECTED)
        old.delete()
        save(seating.set_tables(table.tournament, [seated], later[0])[0], number=old.number)
    _put_right(table, later[:1], wrong, by, reason)
    _drop_stale_warnings(table)


def replace_leaver(tournament: Tournament, entry: Entry, by: User | None) -> None:
    """In person, give a leaver's seat at an undecided knockout table to the next best."""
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
    """The knockout rounds that have opened after this table, and who is wrongly in the first."""
    tournament = table.tournament
    if table.after_cut or not tournament.system.has_knockout:
        return [], Misplaced()
    season, number = StoredSeason(tournament), table.round.number if table.round else 0
    later = [each for each in season.knockout_rounds if each.number > number]
    leg = len(season.knockout_rounds) - len(later)
    return later, tournament.system.misplaced(season, leg) if later else Misplaced()


def _drop_stale_warnings(table: Table) -> None:
    """Tables of one round share the next, so one change can answer the warnings of several."""
    for other in tables.misseating(table.tournament).exclude(pk=table.pk):
        if not _misplaced(other)[1]:
            save(other, misseats=False)


def _is_swap(wrong: Misplaced) -> bool:
    """Or else more or fewer go on than did, as when all at a table forfeit."""
    return len(wrong.ousted) == len(wrong.incoming)


def _concerned(rounds: Sequence[Round], wrong: Misplaced) -> QuerySet[Table]:
    found = Table.objects.filter(round__in=rounds)
    return found.filter(chairs__entry__in=wrong.ousted).distinct() if _is_swap(wrong) else found


def _put_right(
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
    call_sweep(tournament, stale=True)


def _undo(rounds: Sequence[Round]) -> None:
    seating.call_off(Table.objects.filter(round__in=rounds), phrases.CORRECTED)
    Round.objects.filter(pk__in=[each.pk for each in rounds]).delete()


def _swap(tournament: Tournament, rounds: Sequence[Round], wrong: Misplaced) -> None:
    swaps = dict(zip(wrong.ousted, wrong.incoming, strict=True))
    reseated = Table.objects.filter(pk__in=[table.pk for table in _concerned(rounds, wrong)])
    seating.call_off(reseated, phrases.CORRECTED)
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
