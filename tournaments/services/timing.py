"""What an organizer can do about time."""

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Terms
from games.presenting import words
from games.refusals import Conflict
from games.services import pauses
from tournaments.models import Act, Entry, League, Round, Table
from tournaments.services.events import announce, audit
from tournaments.services.locking import call_sweep, locked_league, locked_table, save


def extend(table: Table, seconds: int, *, by: User, reason: str = "") -> Table:
    with locked_table(table) as current:
        if current.game_id is None:
            raise Conflict("no_game", _("No game is being played at this table."))
        pauses.extend(current.game_id, seconds)
        audit(
            Act.EXTENDED,
            table.tournament,
            by,
            table=table,
            detail=words.duration(seconds),
            reason=reason,
        )
        return table


def pause(league: League, *, by: User, reason: str = "") -> League:
    """No clock runs, no round opens by itself, and no date falls due."""
    with locked_league(league.pk) as league:
        if league.paused_at is None:
            save(league, paused_at=timezone.now())
            pauses.pause(Terms.objects.filter(tournament__league=league))
            audit(Act.LEAGUE_PAUSED, league, by, reason=reason)
            for tournament in league.tournaments.filter(closed_at=None):
                announce("tournament.paused", tournament)
        return league


def resume(league: League, *, by: User, reason: str = "") -> League:
    with locked_league(league.pk) as league:
        if league.paused_at is None:
            return league
        length, live = timezone.now() - league.paused_at, league.tournaments.filter(closed_at=None)
        pauses.resume(Terms.objects.filter(tournament__league=league))
        live.update(closes_at=F("closes_at") + length)
        Round.objects.filter(tournament__in=live, ended_at=None).update(
            ends_at=F("ends_at") + length
        )
        idleness = {name: F(name) + length for name in ("active_at", "warned_at")}
        Entry.objects.filter(tournament__in=live).update(**idleness)
        save(league, paused_at=None)
        audit(Act.LEAGUE_RESUMED, league, by, reason=reason)
        for tournament in live:
            announce("tournament.resumed", tournament)
            call_sweep(tournament)
        return league
