"""Making a tournament, and changing its settings. They are spread over three rows."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Terms
from games.refusals import Conflict, Invalid
from tournaments import scoring
from tournaments.ladder import Limits
from tournaments.models import Act, Ladder, League, Tournament
from tournaments.models.tournament import usual_points
from tournaments.services import pairings
from tournaments.services.events import announce, audit
from tournaments.services.locking import call_sweep, locked, locked_league

Format = Tournament.Format

OF_TERMS = (*Terms.CLOCK, "visibility")
OF_LADDER = ("self_pairing", "idle_days", *Limits._fields)
SHAPE = ("format", "table_size", "in_person", "all_at_once", "advance", "division_size")
SCORING = ("points", "bye_points", "tie_breaks")
PACE = ("planned_rounds", "cut", "promoted", "auto_rounds", "round_days", "unfinished")
DATES = ("starts_at", "closes_at")
OWN = (*SHAPE, *SCORING, *PACE, *DATES, "joining", "cap")
MOST_POINTS = 1000
FURTHEST = timedelta(days=3653)


def create(league: League, name: str, *, by: User, **settings: Any) -> Tournament:
    """It takes entries at once, and is played once it is started."""
    is_ladder = settings.setdefault("format", Format.LADDER) == Format.LADDER
    settings.setdefault("table_size", 2 if is_ladder else 4)
    if "turn_seconds" not in settings:
        settings.setdefault("reserve_seconds", Terms.LEAGUE_RESERVE)
    with locked_league(league.pk) as league:
        terms = Terms.objects.create(paused_at=league.paused_at)
        terms.organizers.set(league.organizers.all())
        tournament = league.tournaments.create(terms=terms)
        Ladder.objects.create(tournament=tournament)
        terms.link = tournament.get_absolute_url()
        terms.of_league, terms.of_tournament = league.pk, tournament.pk
        _apply(tournament, {"name": name, **settings})
        announce("tournament.created", tournament, by=by.pk)
        audit(Act.MADE, tournament, by)
        return tournament


def configure(tournament: Tournament, *, by: User, reason: str = "", **settings: Any) -> Tournament:
    """A new clock applies from each game's next turn, and a new reserve to new games."""
    with locked(tournament) as tournament:
        if "points" in settings:
            settings["points"] = tournament.points | settings["points"]
        before = current(tournament)
        if not (changes := {name: new for name, new in settings.items() if new != before[name]}):
            return tournament
        fixed = {*SHAPE, *SCORING} if tournament.started_at else set()
        if tournament.rounds.filter(is_knockout=True, is_draft=False).exists():
            fixed |= {"cut", "planned_rounds"}
        if refused := sorted(fixed & changes.keys()):
            message = _("These can no longer change, since play has begun: %(names)s.")
            raise Conflict("already_started", message % {"names": ", ".join(refused)})
        _apply(tournament, changes)
        if changes.keys() & {*SHAPE, "planned_rounds", "cut"}:
            pairings.players_changed(tournament)
        announce("tournament.changed", tournament, by=by.pk, settings=sorted(changes))
        detail = "; ".join(f"{name}: {before[name]} → {new}" for name, new in changes.items())
        audit(Act.CHANGED, tournament, by, detail=detail, reason=reason)
        return tournament


def current(tournament: Tournament) -> dict[str, Any]:
    names = (*OF_TERMS, *OF_LADDER, *OWN)
    return {"name": tournament.name} | {n: getattr(_row(tournament, n), n) for n in names}


def require_future(date: datetime | None) -> None:
    if date and not timedelta() < date - timezone.now() < FURTHEST:
        raise Invalid(_("A date must be in the future, and within ten years."))


def _row(tournament: Tournament, name: str) -> Terms | Ladder | Tournament:
    if name in OWN:
        return tournament
    return tournament.ladder if name in OF_LADDER else tournament.terms


def _apply(tournament: Tournament, settings: Mapping[str, Any]) -> None:
    for name, value in settings.items():
        setattr(_row(tournament, name), "title" if name == "name" else name, value)
        if name in DATES:
            require_future(value)
    tournament.points = usual_points() | tournament.points
    tournament.ladder.self_pairing |= tournament.is_ladder and tournament.table_size > 2
    _require_sense(tournament)
    _require_scoring(tournament)
    for row in (tournament, tournament.ladder, tournament.terms):
        row.save()
    call_sweep(tournament)


def _require_sense(tournament: Tournament) -> None:
    if tournament.all_at_once and not tournament.is_scheduled:
        raise Invalid(_("Only a round robin or divisions can play all games at once."))
    if tournament.cut and tournament.format not in {Format.ROUND_ROBIN, Format.SWISS}:
        raise Invalid(_("Only a round robin or a Swiss can end in a knockout."))
    if tournament.cut == 1:
        raise Invalid(_("A knockout needs at least two players."))
    if (
        tournament.starts_at
        and tournament.closes_at
        and tournament.closes_at <= tournament.starts_at
    ):
        raise Invalid(_("It must close after it starts."))


def _require_scoring(tournament: Tournament) -> None:
    for size, row in tournament.points.items():
        if size not in usual_points() or len(row) != int(size):
            raise Invalid(_("Give the points of every place, for tables of 2, 3 or 4."))
        if not all(MOST_POINTS >= high >= low >= 0 for high, low in pairwise(row)):
            raise Invalid(_("Points lie between 0 and 1000, and a lower place earns no more."))
    chosen = tournament.tie_breaks
    if len(set(chosen) & scoring.BY_NAME.keys()) < len(chosen):
        message = _("Name each tie-break at most once, from: %(names)s.")
        raise Invalid(message % {"names": ", ".join(scoring.BY_NAME)})
