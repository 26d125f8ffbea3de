"""Settling a tie that the tie-breaks leave."""

import hashlib
import secrets

from django.utils.translation import gettext as _

from games.accounts.models import User
from games.refusals import Conflict
from games.services.lobby import MAX_PLAYERS
from tournaments.models import Act, Lot, Table, Tournament
from tournaments.selectors import tables
from tournaments.services import results, seating, standings
from tournaments.services.events import audit
from tournaments.services.locking import call_sweep, locked


def play_off(tournament: Tournament, rank: int, *, by: User) -> Table:
    with locked(tournament) as tournament:
        if len(level := _level_at(tournament, rank)) > MAX_PLAYERS:
            raise Conflict("too_many_tied", _("More than four are level, so draw a lot."))
        table = seating.play_now(tournament, level, is_play_off=True)
        audit(Act.PLAY_OFF, tournament, by, table=table)
        return tables.tables().get(pk=table.pk)


def draw_lot(tournament: Tournament, rank: int, *, by: User) -> Lot:
    """Entries are ordered by the SHA-256 of `SEED:ENTRY_ID`, the lowest first."""
    with locked(tournament) as tournament:
        seed, level = secrets.token_hex(16), _level_at(tournament, rank)
        level.sort(key=lambda entry: hashlib.sha256(f"{seed}:{entry}".encode()).digest())
        lot = tournament.lots.create(seed=seed, order=level)
        detail = _("For rank %(rank)s, with the seed %(seed)s: entries %(order)s")
        facts = {"rank": rank, "seed": seed, "order": ", ".join(map(str, level))}
        audit(Act.LOT, tournament, by, detail=detail % facts)
        call_sweep(tournament, stale=True)
        standings.refresh(tournament.league)
        return lot


def _level_at(tournament: Tournament, rank: int) -> list[int]:
    results.collect(tournament.league)
    if tournament.signed_off_at or tables.undecided(tournament).exists():
        message = _("A tie is settled when every table has its result, before the sign-off.")
        raise Conflict("round_unfinished", message)
    standings.refresh(tournament.league)
    level = list(tournament.standings.filter(rank=rank).values_list("entry", flat=True))
    if len(level) < 2:
        raise Conflict("no_tie", _("Nobody shares that rank."))
    return level
