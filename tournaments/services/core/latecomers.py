"""Giving games to players who join after the start."""

from collections.abc import Sequence
from itertools import chain

from splendor_site.core.rows import save, save_many
from tournaments import phrases
from tournaments.formats.values import FreeSeat, Waits
from tournaments.mail_kinds import ToOrganizers, ToPlayer
from tournaments.models import Act, Chair, Entry, Round, Table, Tournament
from tournaments.selectors import fairness, leagues, tables
from tournaments.selectors.seasons import StoredSeason
from tournaments.services.core import schedule, seating
from tournaments.services.core.notifications import audit, tell_organizers, tell_players


def place(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Give these entries games: in free seats, then in coming rounds, then in extra rounds.

    If no fair games are left, tell the players and the organizers.
    """
    system, late = tournament.system, [entry.pk for entry in entries]
    own = Chair.objects.filter(entry__in=late)
    had = set(own.values_list("table", flat=True))
    is_open = system.is_open(season := StoredSeason(tournament))
    if is_open:
        with schedule.checked(tournament):
            for seat in system.free_seats(season, late):
                _take(season.rounds[seat.round], seat)
            schedule.replan(tournament)  # Not left to the sweep, since players are told now.
            schedule.play_extra_rounds(tournament, system.catch_up(StoredSeason(tournament), late))
            schedule.give_owed_byes(tournament)
    ahead = own.filter(table__result=None).exclude(table__in=had, table__game__isnull=False)
    seated, season = set(ahead.values_list("entry", flat=True)), StoredSeason(tournament)
    for entry in entries:
        if entry.pk in seated:
            entry.waits = ""
        else:
            entry.waits = (
                (system.why_no_game(season, entry.pk) or "") if is_open else Waits.TOO_LATE
            )
    save_many(Entry, entries, "waits")
    _tell(tournament, entries)
    if seated and season.is_played_out and not tournament.in_person:
        tell_organizers(tournament, ToOrganizers.RESUMED)


def place_the_unseated(tournament: Tournament) -> None:
    """Call `place` for active entries that have had neither a table nor a bye, and were present.

    That happens to a player alone in a division, or one whose opponents have all left.
    """
    rested = Round.byes.through.objects.filter(round__tournament=tournament).exclude(
        round__opened_at=None
    )
    unseated = leagues.playing(tournament).filter(chairs=None, waits="")
    absent = list(chain(*tournament.rounds.values_list("absent", flat=True)))
    if entries := list(unseated.exclude(pk__in=rested.values("entry")).exclude(pk__in=absent)):
        place(tournament, entries)


def _take(round_: Round, seat: FreeSeat) -> None:
    """Seat the late joiners.

    If they join an existing table, its game is cancelled and dealt again.
    """
    if not seat.table:
        schedule.add_catch_up_tables(round_, [seat.players])
        return
    tournament = round_.tournament
    table = tables.unplayed(tournament).get(round=round_, chairs__entry=seat.table[0])
    own = Table.objects.filter(pk=table.pk)
    seating.cancel_games(own, phrases.PLAYER_ADDED)
    save(table, game=None)
    members = dict(tournament.entries.filter(pk__in=seat.players).values_list("pk", "member"))
    for index, entry in enumerate(seat.players, len(seat.table)):
        table.chairs.create(index=index, entry_id=entry, member_id=members[entry])
    seating.start_games(tournament, own)
    audit(Act.RESCHEDULED, tournament, None, table=table, reason=phrases.FOR_LATECOMER)


def _tell(tournament: Tournament, entries: Sequence[Entry]) -> None:
    if tournament.in_person:
        return
    waiting = [entry for entry in entries if entry.waits]
    tell_players([entry.pk for entry in waiting], ToPlayer.WAITS)
    reasons = {entry.waits for entry in waiting}
    if Waits.TOO_LATE in reasons:
        tell_organizers(tournament, ToOrganizers.LATECOMER)
    playing = {entry.pk for entry in entries if not entry.waits}
    if Waits.ALONE in reasons or (
        tournament.system.lists_rounds and playing.intersection(fairness.short_of_games(tournament))
    ):
        tell_organizers(tournament, ToOrganizers.FEWER_GAMES)
