"""Settling a tie that the tie-breaks leave, by a play-off or a lot."""

import hashlib
import secrets
from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.lobby.services import MAX_PLAYERS
from splendor_site.accounts.models import User
from splendor_site.core.errors import Conflict
from splendor_site.core.rows import save
from tournaments import phrases, stages
from tournaments.formats.values import Tie
from tournaments.mail_kinds import ToPlayer
from tournaments.models import Act, Lot, Table, Tournament
from tournaments.selectors import phases, rankings, tables
from tournaments.services.core import recording, seating, standings
from tournaments.services.core.locking import locked
from tournaments.services.core.notifications import audit, request_sweep, tell_players


def play_off(tournament: Tournament, rank: int, *, by: User) -> Table:
    with locked(tournament, during=stages.UNSIGNED, code="round_unfinished") as tournament:
        if len(level := _tie_at(tournament, rank).players) > MAX_PLAYERS:
            raise Conflict(
                "too_many_tied", _("More than four players are tied. Draw lots instead.")
            )
        if not all(entry.can_play for entry in tournament.entries.filter(pk__in=level)):
            raise Conflict("not_playing", _("One of the tied players has left. Draw lots instead."))
        [table] = seating.play_now(tournament, [level])
        save(table, is_play_off=True, **_where(tournament, level))
        audit(Act.PLAY_OFF, tournament, by, table=table)
        request_sweep(tournament)
        return tables.tables().get(pk=table.pk)


def draw_lot(tournament: Tournament, rank: int, *, by: User) -> Lot:
    with locked(tournament, during=stages.UNSIGNED, code="round_unfinished") as tournament:
        return draw(tournament, _tie_at(tournament, rank), by)


def draw(tournament: Tournament, tie: Tie, by: User | None) -> Lot:
    """Draw a lot, ordering the entries by the SHA-256 of `SEED:ENTRY_ID`, the lowest first."""
    seed = secrets.token_hex(16)
    order = sorted(
        tie.players, key=lambda entry: hashlib.sha256(f"{seed}:{entry}".encode()).digest()
    )
    lot = tournament.lots.create(seed=seed, order=order, **_where(tournament, order))
    audit(Act.LOT, tournament, by, detail=phrases.lot(tie.rank, seed, order))
    recording.results_changed(tournament)
    standings.refresh(tournament)
    tell_players(order, ToPlayer.LOT)
    return lot


def _tie_at(tournament: Tournament, rank: int) -> Tie:
    if (tie := rankings.tie_for_a_vacancy(tournament)) and tie.rank == rank:
        return tie
    if tables.undecided(tournament).exists():
        message = _(
            "You can break a tie only when all results are in, and before the standings are final."
        )
        raise Conflict("round_unfinished", message)
    if tie := next((tie for tie in rankings.ties(tournament) if tie.rank == rank), None):
        return tie
    raise Conflict("no_tie", _("There is no tie for that rank."))


def _where(tournament: Tournament, tied: Sequence[int]) -> dict[str, object]:
    """Return the fields that say to which part of the season a play-off or a lot applies."""
    in_knockout = tournament.rounds.filter(is_knockout=True, opened_at__isnull=False).exists()
    return {"after_cut": in_knockout, "phase": phases.reached_by(tournament, tied[0])}
