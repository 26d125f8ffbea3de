"""Taking down results: from games that have finished, and from organizers."""

from collections.abc import Mapping, Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Game, Via
from games.refusals import Invalid
from games.services import turns
from games.services.locking import locked as locked_game
from tournaments import scoring
from tournaments.models import Act, League, Result, Score, Table
from tournaments.scoring import Mark
from tournaments.selectors import tables
from tournaments.services import ladders
from tournaments.services.events import audit, event, tell_players
from tournaments.services.locking import call_sweep, locked_table, save


def collect(league: League) -> None:
    """Record the league's finished games. The caller holds its lock, so each is recorded once."""
    waiting = Game.objects.filter(awaits_league=True, terms__of_league=league.pk)
    if not (ids := list(waiting.values_list("pk", flat=True))):
        return
    finished = Table.objects.filter(game__in=ids, result=None).select_related("game", "tournament")
    for table in finished.order_by("game__ended_at", "pk"):
        if table.game:
            _record_game(table, table.game)
    Game.objects.filter(pk__in=ids).update(awaits_league=False)


def enter(
    table: Table, marks: Mapping[int, Mark], *, by: User, reason: str = "", via: Via = Via.API
) -> Table:
    """Enter or correct a result, given a mark for each entry's id. It ends a game under way."""
    with locked_table(table) as table:
        sheet = _in_seat_order(table, marks)
        end_game(table, via)
        if sheet != _standing_sheet(table):  # Sending the same sheet twice changes nothing.
            if table.result and not reason:
                raise Invalid(_("This table has a result, and correcting it needs a reason."))
            act = Act.CORRECTED if table.result else Act.RESULT_ENTERED
            record(table, sheet, scoring.places(sheet), by=by, reason=reason)
            note_ruling(table, act, by, reason)
        return tables.tables().get(pk=table.pk)


def end_game(table: Table, via: Via) -> None:
    """Before a ruling. A game that has ended by itself gets its own result first."""
    if table.result is None and table.game_id:
        with locked_game(table.game_id) as game:
            if game.is_finished:
                _record_game(table, game)
            else:
                turns.stop(game.pk, via)


def record(
    table: Table,
    sheet: Sequence[Mark],
    places: Sequence[int],
    *,
    by: User | None = None,
    reason: str = "",
) -> None:
    """An empty sheet makes the table void."""
    corrected, result = table.result, _next_result(table)
    result.entered_by, result.reason, result.void = by, reason, not sheet
    result.save()
    Score.objects.bulk_create(
        Score(result=result, chair=chair, place=place, **mark._asdict())
        for chair, mark, place in zip(table.chairs.all(), sheet, places, strict=False)
    )
    save(table, result=result)
    if table.tournament.is_ladder and corrected is None:
        ladders.count_result(table, result)
    results_changed(table)
    kind = "result.corrected" if corrected else "result.recorded"
    news = event(kind, table.tournament, table=table.pk, result=result.pk)
    news.game_id = table.game_id  # So that it reaches the table's players.
    news.save()


def results_changed(table: Table) -> None:
    table.tournament.rounds.filter(is_draft=True).delete()  # It was paired from other standings.
    call_sweep(table.tournament, stale=True)


def note_ruling(table: Table, act: Act, by: User, reason: str) -> None:
    """Any ruling answers the table's disputes, and is put before its players and the league."""
    table.disputes.filter(answered_at=None).update(answered_at=timezone.now())
    audit(act, table.tournament, by, table=table, reason=reason)
    if act != Act.RESULT_ENTERED or table.game_id:
        tell_players(table.chairs.values_list("entry", flat=True), "ruling", table=table.pk)


def require_possible(mark: Mark) -> None:
    if mark.prestige > scoring.MOST_PRESTIGE:
        raise Invalid(_("Nobody can end with more than 22 prestige."))
    if not scoring.is_possible(mark):
        message = _("%(cards)s cards cannot be worth %(prestige)s prestige.")
        raise Invalid(message % mark._asdict())


def _in_seat_order(table: Table, marks: Mapping[int, Mark]) -> list[Mark]:
    seated = list(table.chairs.values_list("entry", flat=True))
    if set(marks) != set(seated):
        message = _("Give one score for each entry at this table: %(entries)s.")
        raise Invalid(message % {"entries": ", ".join(map(str, seated))})
    sheet = [Mark(forfeit=True) if marks[entry].forfeit else marks[entry] for entry in seated]
    for mark in sheet:
        require_possible(mark)
    if sum(mark.cards for mark in sheet) > scoring.MOST_CARDS:
        raise Invalid(_("The game has only 90 cards."))
    return sheet


def _standing_sheet(table: Table) -> list[Mark] | None:
    if table.result is None:
        return None
    scores = table.result.scores.order_by("chair__index")
    return [Mark(score.prestige, score.cards, score.forfeit) for score in scores]


def _record_game(table: Table, game: Game) -> None:
    position = game.position()
    if outcome := position.outcome:
        marks = enumerate(map(Mark, outcome.points, outcome.cards))
        sheet = [Mark(forfeit=True) if seat in position.departed else mark for seat, mark in marks]
        record(table, sheet, outcome.places)


def _next_result(table: Table) -> Result:
    result = Result(table=table, game_id=table.game_id, ended_at=timezone.now())
    if earlier := table.result:
        result.ended_at, result.rated = earlier.ended_at, earlier.rated
    elif (game := table.game) and game.ended_at:
        result.ended_at, result.rated = game.ended_at, not game.custom_deal
    return result
