"""Setting tables, and starting their games. The caller holds the league's lock."""

import random
from collections.abc import Collection, Sequence

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Game, Via
from games.refusals import Conflict, Invalid
from games.services import lobby, turns
from tournaments.models import Chair, Entry, Round, Table, Tournament

GAMES_AT_ONCE = 150

_chance = random.SystemRandom()


def require_tables(
    groups: Sequence[Sequence[int]], eligible: Collection[int], *, once: bool
) -> None:
    """With `once`, nobody may be at two of the tables."""
    seen: set[int] = set()
    if not groups:
        raise Invalid(_("Give at least one table."))
    for number, group in enumerate(groups, 1):
        if not lobby.MIN_PLAYERS <= len(group) <= lobby.MAX_PLAYERS:
            raise Invalid(_("Table %(number)s must have 2, 3 or 4 players.") % {"number": number})
        seen = seen if once else set()
        for entry in group:
            if entry not in eligible:
                raise Invalid(_("Entry %(entry)s is not among the players.") % {"entry": entry})
            if entry in seen:
                raise Invalid(_("Entry %(entry)s is seated twice.") % {"entry": entry})
            seen.add(entry)


def set_tables(
    tournament: Tournament,
    groups: Sequence[Sequence[int]],
    round_: Round | None = None,
    *,
    is_play_off: bool = False,
) -> list[Table]:
    """A table for each list of entry ids in seat order."""
    members = dict(tournament.entries.values_list("pk", "member"))
    first = round_.tables.count() + 1 if round_ else 0
    tables = Table.objects.bulk_create(
        Table(
            tournament=tournament,
            round=round_,
            number=at if round_ else None,
            is_play_off=is_play_off,
        )
        for at in range(first, first + len(groups))
    )
    Chair.objects.bulk_create(
        Chair(table_id=table.pk, index=index, entry_id=entry, member_id=members[entry])
        for table, group in zip(tables, groups, strict=True)
        for index, entry in enumerate(group)
    )
    return tables


def play_now(
    tournament: Tournament,
    entries: Sequence[int],
    round_: Round | None = None,
    *,
    is_play_off: bool = False,
) -> Table:
    """One more table, with its seats drawn and its game started."""
    drawn = _chance.sample(entries, len(entries))
    [table] = set_tables(tournament, [drawn], round_, is_play_off=is_play_off)
    start_games(tournament, Table.objects.filter(pk=table.pk))
    return table


def start_games(tournament: Tournament, tables: QuerySet[Table]) -> None:
    """For the tables that have neither a game nor a result. In person there are no games.

    A large round's other tables are left to the sweep, so that nothing waits long for its lock.
    """
    tables = tables.filter(result=None, game=None)
    if not tournament.in_person:
        first = tables.order_by("pk").values_list("pk", flat=True)[:GAMES_AT_ONCE]
        tables = Table.objects.filter(pk__in=list(first))
    chairs = Chair.objects.filter(table__in=tables)
    holder = Subquery(Entry.objects.filter(pk=OuterRef("entry")).values("member"))
    chairs.update(member=holder)  # A substitute may have come since the table was set.
    if tournament.in_person:
        return
    entries = Entry.objects.filter(pk__in=chairs.values("entry")).select_related("member__user")
    players = {entry.pk: entry.player for entry in entries}
    waiting = tables.in_bulk()
    seated: dict[int, list[User]] = {pk: [] for pk in sorted(waiting)}
    for table, entry in chairs.order_by("index").values_list("table", "entry"):
        if (player := players[entry]) is None:
            raise Conflict("no_account", _("A player at that table has no account to play with."))
        seated[table].append(player)
    games = lobby.start_many(list(seated.values()), tournament.terms)
    for pk, game in zip(seated, games, strict=True):
        waiting[pk].game = game
    Table.objects.bulk_create(
        waiting.values(), update_conflicts=True, unique_fields=["id"], update_fields=["game"]
    )


def stop_games(tables: QuerySet[Table], via: Via) -> None:
    """Each is scored as it stood after its last complete round."""
    for game in Game.objects.filter(table__in=tables, ended_at=None).values_list("pk", flat=True):
        turns.stop(game, via)
