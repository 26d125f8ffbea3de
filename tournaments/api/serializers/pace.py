"""The serializers of the pace table and of reminders."""

from datetime import timedelta
from typing import Any

from rest_framework import serializers

from splendor_site.core.audiences import hint
from splendor_site.core.rest.fields import Body, Name
from tournaments.models import MAX_REASON, Entry, Member


class Seconds(serializers.IntegerField):
    def to_representation(self, value: Any) -> int:
        time: timedelta = value
        return round(time.total_seconds())


class PaceOut(serializers.Serializer[Any]):
    entry = serializers.IntegerField(source="entry.pk")
    name = serializers.CharField(source="entry.name")
    waiting_games = serializers.IntegerField()
    longest_wait_seconds = Seconds(source="longest_wait", help_text="0 if no game is waiting.")
    mean_turn_seconds = Seconds(
        source="mean_turn", allow_null=True, help_text="Null before their first turn."
    )
    timeouts = serializers.IntegerField(source="totals.timeouts")
    turns = serializers.IntegerField(source="totals.turns", help_text="That the mean is taken of.")
    time_bank_used_seconds = Seconds(source="bank_used", help_text="In all their games.")
    holiday_seconds = Seconds(source="holidays", help_text="Taken since the season started.")
    away_until = serializers.DateTimeField(source="entry.player.away_until", allow_null=True)
    reminded_at = serializers.DateTimeField(source="entry.member.reminded_at", allow_null=True)
    slow_play = serializers.ChoiceField(
        Entry.SlowPlay.choices, source="entry.slow_play", allow_blank=True
    )


class NewReminder(Body):
    note = Name(
        max_length=MAX_REASON,
        allow_blank=True,
        required=False,
        help_text=hint(Member, "reminder_note"),
    )
