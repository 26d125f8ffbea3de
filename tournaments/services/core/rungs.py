"""Adding steps to a ladder, and setting its tables when it pairs players automatically."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.models import Event, LogEntry, Via
from splendor_site.accounts.models import User
from splendor_site.core.phrases import Text
from splendor_site.core.rows import save
from tournaments import phrases
from tournaments.mail_kinds import ToPlayer
from tournaments.models import Act, Entry, LadderStep, Result, Table, Tournament
from tournaments.selectors.seasons import StoredSeason
from tournaments.services.core import seating, standings
from tournaments.services.core.notifications import audit, event, tell_players

Kind = LadderStep.Kind
TELL_AFTER = timedelta(days=1)  # Of waiting. A player who has had no game is told at once.


def seat(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Put these entries on the ladder, normally at the bottom.

    A player who was invited before the opening and accepts later gets the rung of their seed, so
    that a club's existing ladder keeps its order.
    """
    seeds = list(tournament.standings.values_list("entry__seed", flat=True))
    steps = []
    for entry in entries:
        is_founder = tournament.started_at and entry.created_at <= tournament.started_at
        is_late = seeds and is_founder and not entry.steps.exists()
        rung = 1 + sum(seed < entry.seed for seed in seeds) if is_late else None
        steps.append(LadderStep(tournament=tournament, kind=Kind.JOIN, entry=entry, rung=rung))
        if seeds:
            seeds.append(entry.seed)
    LadderStep.objects.bulk_create(steps)
    fresh = {"active_at": timezone.now(), "warned_at": None, "paused": False}
    Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(**fresh)
    standings.rank(tournament)


def unseat(tournament: Tournament, entry: Entry, by: User | None, reason: Text) -> None:
    """Take the entry off the ladder."""
    tournament.steps.create(kind=Kind.WITHDRAW, entry=entry, by=by, reason=reason)
    standings.rank(tournament)


def count_result(table: Table, result: Result) -> None:
    """Add the result's step, and pause any player who timed out without making a move."""
    table.tournament.steps.create(kind=Kind.RESULT, table=table, at=result.climbed_at)

    def logged(*via: str) -> Exists:
        own = LogEntry.objects.filter(game=table.game_id or 0, seat=OuterRef("index"))
        return Exists(own.filter(via__in=via))

    silent = table.chairs.filter(logged(Via.TIMEOUT), ~logged(*Via.chosen(), Via.PLAN))
    present = table.chairs.exclude(pk__in=silent).values("entry")
    Entry.objects.filter(pk__in=present).update(active_at=timezone.now(), warned_at=None)
    # Unless absent players are paused, everyone below them can collect a free win.
    absent = Entry.objects.filter(pk__in=silent.values("entry"), paused=False)
    for entry in absent.filter(state=Entry.State.ACTIVE).exclude(challenges_made=table.pk):
        save(entry, paused=True)
        audit(Act.PAUSED, table.tournament, None, member=entry.member, reason=phrases.NEVER_MOVED)
        tell_players([entry.pk], ToPlayer.PAUSED)


def seat_free(tournament: Tournament, *, is_opening: bool = False) -> None:
    """Start games for the free players, in a fixed number of queries.

    Each player who is left waiting gets one email that says why.
    """
    tables, waiting = tournament.system.seat_free(StoredSeason(tournament), is_opening=is_opening)
    if tables:
        made = seating.play_now(tournament, tables)
        Event.objects.bulk_create(event("table.set", tournament, table=each.pk) for each in made)
    entries = tournament.entries
    entries.exclude(pk__in=waiting).exclude(waits="").update(waits="", knows_why=False)
    for why in set(waiting.values()):
        those = [entry for entry in waiting if waiting[entry] == why]
        entries.filter(pk__in=those).exclude(waits=why).update(waits=why)
    is_due = Q(chairs=None) | Q(active_at__lt=timezone.now() - TELL_AFTER)
    untold = set(
        entries.filter(is_due, pk__in=waiting, knows_why=False).values_list("pk", flat=True)
    )
    entries.filter(pk__in=untold).update(knows_why=True)
    tell_players(sorted(untold), ToPlayer.WAITS)
