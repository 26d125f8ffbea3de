"""The serializer for clock settings, which games and tournaments share."""

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.models import Terms
from splendor_site.core.rest.fields import Body


class ClockBody(Body):
    turn_seconds = serializers.IntegerField(
        min_value=1, max_value=Terms.LONGEST_TURN, required=False
    )
    on_timeout = serializers.ChoiceField(Terms.OnTimeout.choices, required=False)
    reserve_seconds = serializers.IntegerField(
        min_value=0, max_value=Terms.LONGEST_TURN, required=False
    )

    quiet_weekends = serializers.BooleanField(required=False)
    holiday_days = serializers.IntegerField(
        min_value=0, max_value=Terms.MOST_HOLIDAY_DAYS, required=False
    )
    stand_ins = serializers.BooleanField(required=False, help_text="A bot plays on for a leaver.")
    long_plans = serializers.BooleanField(required=False, help_text="Else a plan lasts one turn.")

    def validate_turn_seconds(self, seconds: int) -> int:
        if seconds < Terms.SHORTEST_TURN and not self.by_staff:
            raise serializers.ValidationError(_("A turn lasts at least 3600 seconds."))
        return seconds
