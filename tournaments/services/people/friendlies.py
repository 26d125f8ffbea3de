"""Friendly games among a league's members. They count for no season and no rating."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.lobby import services as lobby
from games.models import Game, Terms
from splendor_site.accounts.models import User
from splendor_site.core.errors import Conflict, Forbidden, Invalid, NothingDone, TooMany
from splendor_site.core.rows import save
from tournaments.models import League, OpenTable
from tournaments.selectors import leagues, open_tables
from tournaments.services.core.locking import locked_league

MOST_POSTED = 3


@transaction.atomic
def invite(league: League, host: User, members: Sequence[int], *, turn_seconds: int) -> Game:
    """Invite these members to a game, without showing their addresses to the host."""
    _require_member(league, host)
    chosen = open_tables.clubmates(league, host).filter(pk__in=members)
    if not members or len(chosen) < len(members):
        raise Invalid(_("Choose one to three other members who have joined."))
    guests = {each.user: str(each) for each in chosen if each.user}
    names = {str(user.email): name for user, name in guests.items()}
    return lobby.propose(host, [host, *guests], Terms(turn_seconds=turn_seconds), names=names)


def post(league: League, host: User, *, seats: int, turn_seconds: int, note: str = "") -> OpenTable:
    with locked_league(league.pk):
        _require_member(league, host)
        if open_tables.of(league).filter(host=host).count() >= MOST_POSTED:
            raise TooMany(
                "too_many_tables", _("You already have three open tables. Cancel one first.")
            )
        table = league.open_tables.create(
            host=host,
            seats=seats,
            turn_seconds=turn_seconds,
            note=note,
            closes_at=timezone.now() + OpenTable.LIFETIME,
        )
        table.players.add(host)
        return table


def join(table: OpenTable, player: User) -> OpenTable:
    """Add the player to an open table. The game starts when the table is full."""
    with _locked(table) as table:
        _require_member(table.league, player)
        if player in table.players.all() and (table.is_open or table.game_id):
            raise NothingDone(table, _("You have already joined that table."))
        _require_open(table)
        table.players.add(player)
        if not table.free_seats:
            players, terms = list(table.players.all()), Terms(turn_seconds=table.turn_seconds)
            game = lobby.start(players, terms, draw_seats=True, host=table.host)
            save(table, game=game, closes_at=timezone.now())
        return table


def leave(table: OpenTable, player: User) -> OpenTable:
    """Remove the player from an open table. If they are its host, close the table."""
    with _locked(table) as table:
        _require_open(table)
        if player == table.host:
            return close(table, player)
        if player not in table.players.all():
            raise NothingDone(table, _("You are not at that table."))
        table.players.remove(player)
        save(table, left_by=sorted({*table.left_by, player.pk}))
        return table


def close(table: OpenTable, by: User) -> OpenTable:
    with _locked(table) as table:
        if by != table.host and not leagues.organizes(by, table.league):
            raise Forbidden("not_host", _("Only the host or an organizer can cancel a table."))
        _require_open(table)
        save(table, closes_at=timezone.now())
        table.players.remove(by)
        return table


def leave_or_close(table: OpenTable, user: User) -> OpenTable:
    """Close the table if the user is an organizer who never joined it, and otherwise leave it.

    So an organizer who sends their request to leave twice does not close the table.
    """
    with _locked(table) as table:
        has_joined = user.pk in table.left_by or user in table.players.all()
        if not has_joined and leagues.organizes(user, table.league):
            return close(table, user)
        return leave(table, user)


def leave_all(league: League, player: User) -> None:
    for table in open_tables.of(league).filter(players=player):
        leave(table, player)


@contextmanager
def _locked(table: OpenTable) -> Iterator[OpenTable]:
    with locked_league(table.league_id):
        yield OpenTable.objects.get(pk=table.pk)


def _require_open(table: OpenTable) -> None:
    if table.game_id:
        raise Conflict("table_full", _("That table is full, and its game has started."))
    if not table.is_open:
        raise Conflict("table_closed", _("That table was cancelled or has expired."))


def _require_member(league: League, user: User) -> None:
    if user.is_bot or not (leagues.member_of(user, league) or leagues.organizes(user, league)):
        raise Forbidden(
            "not_a_member", _("Only members of this league can play its friendly games.")
        )
