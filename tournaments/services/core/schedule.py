"""Storing the rounds that a format pairs or an organizer sets, after checking their fairness."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain

from django.utils import timezone
from django.utils.translation import gettext as _

from games.presenting import words
from splendor_site.core.errors import Conflict, Invalid
from splendor_site.core.rows import save
from tournaments import pairing, phrases
from tournaments.formats.values import Paired, Tables
from tournaments.models import Act, Round, Table, Tournament
from tournaments.pairing import FlawKind
from tournaments.selectors import fairness, leagues, rounds
from tournaments.selectors.seasons import StoredSeason
from tournaments.services.core import seating
from tournaments.services.core.notifications import announce, audit


@contextmanager
def checked(tournament: Tournament, *, allow: Collection[FlawKind] = ()) -> Iterator[None]:
    """Raise `Invalid` if the block adds a flaw to the schedule. The transaction then undoes it.

    A player having fewer games is allowed, since a late joiner or an organizer's tables may leave
    no other way. Organizers get a warning about that.
    """
    before = Counter(fairness.flaws(tournament))
    yield
    for kind, players in Counter(fairness.flaws(tournament)) - before:
        if kind is FlawKind.FEWER_GAMES or kind in allow:
            continue
        sentence = _("%s would be at two tables in the same round.")
        if kind is FlawKind.MIXED_DIVISIONS:
            sentence = _("%s are not in the same division or group. Move a player first.")
        raise Invalid(sentence % words.listed(list(leagues.entries().filter(pk__in=players))))


def next_round(tournament: Tournament, tables: Tables | None = None) -> Round:
    """Return the round to open next: one with these tables, the stored one, or a new pairing."""
    replan(tournament)
    waiting, system = rounds.upcoming(tournament).first(), tournament.system
    if waiting and tables is None:
        return waiting
    season, is_first = StoredSeason(tournament), rounds.latest(tournament) is None
    if not system.can_go_on(season):
        if is_first:
            raise Conflict("too_few_players", _("At least two players must have accepted."))
        raise Conflict("no_rounds_left", _("All rounds have been played."))
    if is_first and not (tables or system.can_start(season)):
        message = _("At least two players of one division must have accepted.")
        raise Conflict("too_few_players", message)
    with checked(tournament):
        if tables is None:
            _store(tournament, system.pair(season))
        else:
            _set_by_hand(tournament, tables)
    return rounds.upcoming(tournament)[0]


def players_changed(tournament: Tournament) -> None:
    """Delete any draft round, and mark rounds that were paired in advance for `replan`."""
    tournament.rounds.filter(is_draft=True).delete()
    if tournament.system.lists_rounds and tournament.has_started:
        save(tournament, schedule_stale=True)


def replan(tournament: Tournament) -> None:
    """Pair the coming rounds again if the players have changed. A round with a result stays."""
    if not tournament.schedule_stale:
        return
    save(tournament, schedule_stale=False)
    if not (tournament.all_at_once or tournament.rounds.filter(is_knockout=True).exists()):
        with checked(tournament):
            _pair_again(tournament)
    give_owed_byes(tournament)


def give_owed_byes(tournament: Tournament) -> None:
    opened = tournament.rounds.filter(is_knockout=False).exclude(opened_at=None)
    for entry in tournament.system.owed_byes(StoredSeason(tournament)):
        if missed := opened.exclude(byes=entry).exclude(tables__chairs__entry=entry).first():
            missed.byes.add(entry)


def open_extra_round(tournament: Tournament) -> Round:
    """Open an empty round that runs beside the latest. Later rounds are renumbered."""
    latest = tournament.rounds.exclude(opened_at=None).latest("number")
    for later in rounds.upcoming(tournament).reverse():
        save(later, number=later.number + 1)
    round_ = tournament.rounds.create(
        number=latest.number + 1,
        is_draft=False,
        is_extra=True,
        opened_at=timezone.now(),
        ends_at=None if latest.ended_at else latest.ends_at,
    )
    announce("round.published", tournament, round=round_.number)
    return round_


def play_extra_rounds(tournament: Tournament, extra: Iterable[pairing.Round]) -> None:
    for each in extra:
        add_catch_up_tables(open_extra_round(tournament), each.tables)


def add_catch_up_tables(round_: Round, groups: Tables) -> None:
    tournament = round_.tournament
    round_.byes.remove(*chain(*groups))
    added = seating.set_tables(tournament, groups, round_)
    seating.reopen(round_)
    seating.start_games(tournament, Table.objects.filter(pk__in=[table.pk for table in added]))
    for table in added:
        audit(Act.TABLE_ADDED, tournament, None, table=table, reason=phrases.FOR_LATECOMER)


def _pair_again(tournament: Tournament) -> None:
    last_kept = tournament.rounds.filter(tables__result__isnull=False).last()
    loose = rounds.upcoming(tournament).filter(number__gt=last_kept.number if last_kept else 0)
    before = rounds.seatings(loose)
    loose.delete()
    kept = tournament.tables.filter(round__in=rounds.upcoming(tournament), result=None)
    seating.unseat_leavers(tournament, kept)
    paired = tournament.system.replan(StoredSeason(tournament), before)
    if tournament.in_person or tournament.league.paused_at:  # No extra game can start now.
        _store(tournament, paired)
    else:
        _store(tournament, (each for each in paired if not each.is_extra))
        play_extra_rounds(tournament, [each.round for each in paired if each.is_extra])
    if paired or before:
        audit(Act.RESCHEDULED, tournament, None, reason=phrases.PLAYERS_CHANGED)
        announce("rounds.rescheduled", tournament)


def _set_by_hand(tournament: Tournament, tables: Tables) -> None:
    system, season = tournament.system, StoredSeason(tournament)
    field, is_knockout = system.field(season), system.is_knockout_next(season)
    seating.require_tables(tables, set(field), once=is_knockout or not tournament.all_at_once)
    if rounds.upcoming(tournament).filter(tables__result__isnull=False).exists():
        raise Conflict(
            "round_has_results", _("A later round already has a result, so it cannot be removed.")
        )
    seated = set(chain(*tables))
    first, *simultaneous = pairing.separate(tables)
    first = first._replace(byes=tuple(entry for entry in field if entry not in seated))
    paired: Sequence[Paired] = [system.set_by_hand(season, first), *map(Paired, simultaneous)]
    rounds.upcoming(tournament).delete()
    _store(tournament, paired)
    rounds.upcoming(tournament).update(is_by_hand=True)
    if not is_knockout:
        _store(tournament, system.replan(StoredSeason(tournament), ()))


def _store(tournament: Tournament, each: Iterable[Paired]) -> None:
    for paired, seeds, to_final, _is_extra in each:
        is_listed = tournament.system.lists_rounds and tournament.has_started and not to_final
        round_ = tournament.rounds.create(
            number=tournament.rounds.count() + 1,
            is_draft=not is_listed,
            is_knockout=to_final is not None,
            to_final=to_final,
            seeds=list(seeds),
        )
        round_.byes.set(paired.byes)
        seating.set_tables(tournament, paired.tables, round_)
