"""Keep each seat's pace, and estimate it for the season games that were played before."""

import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations, models
from django.db.migrations.state import StateApps
from django.db.models import Q
from django.utils import timezone

from splendor_site.core.timekeeping import Clock, Span

PACE = ["turns_timed", "time_taken", "bank_used_seconds", "timeouts"]


def estimate_paces(apps: StateApps, schema_editor: object) -> None:
    """Time each logged turn, without the pauses, outages and mail holds that are on record."""
    now, pauses = timezone.now(), apps.get_model("games", "Pause").objects
    holds = apps.get_model("outbox", "Hold").objects.values_list("began_at", "ended_at")
    held = [Span(start, end or now) for start, end in holds]
    games = apps.get_model("games", "Game").objects.exclude(terms__of_tournament=None)
    started = games.exclude(started_at=None).select_related("terms")
    for game in started.prefetch_related("seats__player", "log").iterator(chunk_size=100):
        here = Q(game=game) | Q(terms=game.terms) | Q(game=None, terms=None)
        stored = pauses.filter(here, ended_at__gt=game.started_at)
        stops = [*held, *(Span(each.began_at, each.ended_at) for each in stored)]
        if game.terms.paused_at:
            stops.append(Span(game.terms.paused_at, now))
        for seat in game.seats.all():
            if seat.player:
                _estimate(game, seat, stops)
                seat.save(update_fields=PACE)


def _estimate(game: Any, seat: Any, stops: list[Span]) -> None:
    player, terms = seat.player, game.terms
    holidays = [Span(*map(datetime.datetime.fromisoformat, h)) for h in player.stored_holidays]
    zone = ZoneInfo(player.time_zone or player.seen_zone or player.league_zone or "UTC")
    clock = Clock(game.started_at, [*stops, *holidays], zone if terms.quiet_weekends else None)
    was_autoplayed = False
    for entry in game.log.all():
        is_own, is_move = entry.seat == seat.index, entry.effects is not None
        # The last timeout that is allowed logs a move and then the seat's departure.
        is_timeout = is_own and entry.via == "timeout" and (is_move or not was_autoplayed)
        if is_timeout or (is_own and is_move and entry.via not in {"bot", "forced"}):
            seat.turns_timed += 1
            seat.time_taken += clock.run_by(entry.at)
        if is_timeout:
            seat.timeouts += 1
        if is_own:
            was_autoplayed = is_timeout and is_move and terms.on_timeout == "autoplay"
        if is_move or entry.via == "timeout":
            clock = clock._replace(start=entry.at)
    seat.bank_used_seconds = max(terms.reserve_seconds - seat.reserve_seconds, 0)


class Migration(migrations.Migration):
    dependencies = [
        ("outbox", "0007_merged_turns"),
        ("accounts", "0010_plain_labels"),
        ("games", "0020_turn_due"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="bank_used_seconds",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="time_taken",
            field=models.DurationField(
                default=datetime.timedelta, help_text="On the clock, in those turns."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="timeouts",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="turns_timed",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.RunPython(estimate_paces, migrations.RunPython.noop),
    ]
