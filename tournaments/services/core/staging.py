"""The only code that changes a season's stage."""

from collections.abc import Collection

from django.utils import timezone
from django.utils.translation import gettext as _

from splendor_site.accounts.models import User
from splendor_site.core.errors import Conflict
from splendor_site.core.rows import save
from tournaments.mail_kinds import ToPlayer
from tournaments.models import Act, Tournament
from tournaments.selectors import tables
from tournaments.selectors.seasons import StoredSeason
from tournaments.services.core import brackets, matches
from tournaments.services.core.notifications import announce, audit, request_sweep, tell_players
from tournaments.stages import Stage

DATED = {Stage.PLAYING: "started_at", Stage.CLOSED: "closed_at", Stage.SIGNED_OFF: "signed_off_at"}


def require(tournament: Tournament, during: Collection[Stage], code: str = "") -> None:
    """Raise `Conflict` unless the season's stage is in `during`."""
    if tournament.stage in during:
        return
    usual, sentence = {
        Stage.ENTERING: ("not_started", _("The season has not started.")),
        Stage.PLAYING: ("already_started", _("The season has already started.")),
        Stage.PLAYED_OUT: ("already_started", _("All games of this season are finished.")),
        Stage.CLOSED: ("closed", _("The season is closed.")),
        Stage.SIGNED_OFF: ("closed", _("The season is over, and its standings are final.")),
    }[Stage(tournament.stage)]
    raise Conflict(code or usual, sentence)


def enter(tournament: Tournament, stage: Stage) -> None:
    """Move to this stage, forwards or back. The dates of later stages are cleared."""
    order = list(Stage)
    dates = {
        name: (getattr(tournament, name) or timezone.now())
        if order.index(each) <= order.index(stage)
        else None
        for each, name in DATED.items()
    }
    save(tournament, stage=stage, **dates)
    request_sweep(tournament)


def follow_results(tournament: Tournament) -> None:
    """End the rounds that have all their results, and set the stage to PLAYING or PLAYED_OUT.

    First fill the places of qualifiers who have left, and let matches go on.
    """
    if not (tournament.is_running and tournament.system.has_rounds):
        return
    has_open_place = brackets.fill_vacancies(tournament)
    matches.follow_results(tournament)
    is_decided = not (has_open_place or tables.undecided(tournament).exists())
    unended = tournament.rounds.filter(ended_at=None).exclude(opened_at=None)
    if is_decided and unended.update(ended_at=timezone.now()):
        announce("round.finished", tournament)
    is_over = is_decided and tournament.system.is_played_out(StoredSeason(tournament))
    if tournament.stage != (stage := Stage.PLAYED_OUT if is_over else Stage.PLAYING):
        enter(tournament, stage)


def reopen(tournament: Tournament, by: User | None, reason: str) -> None:
    """If the season is signed off, take it back to CLOSED and tell its players.

    Call this before anything that may change final standings.
    """
    if tournament.stage == Stage.SIGNED_OFF:
        enter(tournament, Stage.CLOSED)
        announce("tournament.reopened", tournament)
        audit(Act.REOPENED, tournament, by, reason=reason)
        tell_players(tournament.standings.values_list("entry", flat=True), ToPlayer.REOPENED)
