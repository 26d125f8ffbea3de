"""Import past results, and undo an import. Ratings are recomputed, but not rungs or seasons."""

from collections.abc import Mapping
from datetime import date
from typing import cast

from django.utils.translation import gettext as _

from splendor_site.accounts.models import User
from splendor_site.core.errors import Conflict, Invalid, NothingDone
from splendor_site.core.lists import Choices, Unreadable
from splendor_site.core.rows import save_many
from splendor_site.core.text import one_line
from tournaments import phrases
from tournaments.importing.results import reading
from tournaments.importing.results.values import Game
from tournaments.models import Act, HistoryImport, League, PastGame, PastScore
from tournaments.selectors import member_names
from tournaments.selectors.import_preview import Preview
from tournaments.services.core import aliases, former_members, past_dates, standings
from tournaments.services.core.locking import locked_league
from tournaments.services.core.notifications import audit


def preview(
    league: League, data: bytes, choices: Choices, settled: Mapping[str, int] = {}
) -> Preview:
    """Read a file. `settled` gives names a member's id, or 0 for nobody on the roster."""
    past_dates.require_past_day(choices.date)
    members = member_names.matcher_for(league, member_names.members_of(league))
    try:
        history = reading.read(data, choices, members, past_dates.latest())
    except Unreadable as error:
        raise Invalid(str(error)) from error
    return Preview(league, history, settled, choices.answers)


def add(shown: Preview, *, by: User, fingerprint: str = "") -> tuple[Preview, HistoryImport | None]:
    """Store the new and corrected games, unless a question is open. No email is sent.

    Takes the league's lock. Returns the recomputed preview, and the import if any game was new.
    Raises Conflict if `fingerprint` is given and differs from that preview's.
    """
    with locked_league(shown.league.pk) as league:
        plan = Preview(league, shown.history, shown.settled, shown.answers)
        if plan.questions or not (plan.new or plan.corrected):
            return plan, None
        if fingerprint not in {"", plan.fingerprint}:
            said = _(
                "Nothing was imported, because the games have changed since the preview. Check "
                "them again."
            )
            raise Conflict("preview_changed", said)
        source = league.imports.create() if plan.new else None
        _store(plan, source.pk if source else plan.corrected[0][1].source)
        former_members.drop_unused(league)
        standings.rate(league)
        count = len(plan.new) + len(plan.corrected)
        audit(Act.HISTORY_IMPORTED, league, by, detail=phrases.games(count))
        return plan, source


def _store(plan: Preview, source: int) -> None:
    """Write the games. A corrected game stays in its own import, so undoing this one keeps it."""

    def row(game: Game, **more: int | None) -> PastGame:
        day, season = cast(date, game.date), one_line(game.season)
        return PastGame(played_on=day, season=season, link=game.link, **more)

    members = {each.name: each.member for each in plan.used_names if each.member}
    members |= zip(plan.unknown, former_members.add_former(plan.league, plan.unknown), strict=True)
    aliases.remember(plan.league, [(member, name) for name, member in members.items()], source)
    added = PastGame.objects.bulk_create(row(game, source_id=source) for game in plan.new)
    changed = [
        row(game, id=old.pk, source_id=old.source, table_id=table)
        for game, old, table in plan.corrected
    ]
    save_many(PastGame, changed, "played_on", "season", "link", "table")
    PastScore.objects.filter(game__in=changed).delete()
    games = [*plan.new, *(game for game, *_rest in plan.corrected)]
    scores = (
        PastScore(game_id=stored.pk, member_id=members[name].pk, place=place, prestige=prestige)
        for stored, game in zip([*added, *changed], games, strict=True)
        for name, place, prestige in game.seats
    )
    PastScore.objects.bulk_create(scores, batch_size=5000)


def undo(source: HistoryImport, *, by: User) -> None:
    with locked_league(source.league_id) as league:
        if not league.imports.filter(pk=source.pk).exists():
            raise NothingDone(None, _("That import has already been undone."))
        games = source.games.count()
        source.delete()
        former_members.drop_unused(league)
        standings.rate(league)
        audit(Act.HISTORY_UNDONE, league, by, detail=phrases.games(games))
