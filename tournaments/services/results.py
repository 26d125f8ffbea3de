"""Taking down results: from games that have finished, and from organizers."""

from collections.abc import Mapping, Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Game, Via
from games.refusals import Invalid
from games.services import turns
from games.services.locking import locked as locked_game
from games.wake import wake
from tournaments import scoring
from tournaments.models import LadderStep, League, Result, Score, Table, Tournament
from tournaments.scoring import Mark
from tournaments.selectors import tables
from tournaments.services.events import announce
from tournaments.services.locking import locked_league

MAX_PRESTIGE = 99
MAX_CARDS = 90


def collect(league: League) -> None:
    """Record the league's finished games. The caller holds its lock, so each is recorded once."""
    finished = tables.unrecorded().filter(tournament__league=league)
    for table in finished.select_related("game", "tournament").order_by("game__ended_at", "pk"):
        if table.game:
            _record_game(table, table.game)


def enter(
    table: Table, marks: Mapping[int, Mark], *, by: User, reason: str = "", via: Via = Via.API
) -> Table:
    """Enter or correct a result, given a mark for each entry's id. It ends a game under way."""
    with locked_league(table.tournament.league_id):
        table = Table.objects.get(pk=table.pk)
        sheet = _in_seat_order(table, marks)
        if table.result is None and table.game_id:
            _end_game(table, table.game_id, via)
        if sheet != _standing_sheet(table):  # Sending the same sheet twice changes nothing.
            if table.result and not reason:
                raise Invalid(_("This table has a result, and correcting it needs a reason."))
            _record(table, sheet, scoring.places(sheet), by=by, reason=reason)
        wake("tournaments.sweep")
        return tables.tables().get(pk=table.pk)


def _in_seat_order(table: Table, marks: Mapping[int, Mark]) -> list[Mark]:
    seated = list(table.chairs.values_list("entry", flat=True))
    if set(marks) != set(seated):
        message = _("Give one score for each entry at this table: %(entries)s.")
        raise Invalid(message % {"entries": ", ".join(map(str, seated))})
    return [Mark(forfeit=True) if marks[entry].forfeit else marks[entry] for entry in seated]


def _standing_sheet(table: Table) -> list[Mark] | None:
    if table.result is None:
        return None
    scores = table.result.scores.order_by("chair__index")
    return [Mark(score.prestige, score.cards, score.forfeit) for score in scores]


def _end_game(table: Table, game_id: int, via: Via) -> None:
    with locked_game(game_id) as game:
        if game.is_finished:  # It ended by itself, so the organizer is correcting its result.
            _record_game(table, game)
        else:
            turns.stop(game_id, via)


def _record_game(table: Table, game: Game) -> None:
    position = game.position()
    if outcome := position.outcome:
        sheet = [
            Mark(forfeit=True) if seat in position.departed else Mark(prestige, cards)
            for seat, (prestige, cards) in enumerate(
                zip(outcome.points, outcome.cards, strict=True)
            )
        ]
        _record(table, sheet, outcome.places)


def _record(
    table: Table,
    sheet: Sequence[Mark],
    places: Sequence[int],
    *,
    by: User | None = None,
    reason: str = "",
) -> None:
    corrected = table.result
    result = _next_result(table)
    result.entered_by, result.reason = by, reason
    result.save()
    Score.objects.bulk_create(
        Score(result=result, chair=chair, place=place, **mark._asdict())
        for chair, mark, place in zip(table.chairs.all(), sheet, places, strict=True)
    )
    table.result = result
    table.save(update_fields=["result"])
    if corrected is None:
        table.tournament.steps.create(kind=LadderStep.Kind.RESULT, table=table, at=result.ended_at)
    Tournament.objects.filter(pk=table.tournament_id).update(standings_stale=True)
    kind = "result.corrected" if corrected else "result.recorded"
    announce(kind, table.tournament, table=table.pk, result=result.pk)


def _next_result(table: Table) -> Result:
    if earlier := table.result:
        return Result(table=table, ended_at=earlier.ended_at, rated=earlier.rated)
    if (game := table.game) and game.ended_at:
        return Result(table=table, ended_at=game.ended_at, rated=not game.custom_deal)
    return Result(table=table, ended_at=timezone.now())
