"""The JSON of an event, for the feeds and for webhooks."""

from rest_framework import serializers

from games.models import Event


class EventOut(serializers.ModelSerializer[Event]):
    id = serializers.IntegerField(source="position", help_text="Also the cursor after this event.")
    type = serializers.CharField(source="kind")
    league = serializers.IntegerField(source="league_id", allow_null=True)
    tournament = serializers.IntegerField(source="terms.of_tournament", allow_null=True)
    data = serializers.DictField()  # type: ignore[assignment]  # DRF takes fields out of the class.

    class Meta:
        model = Event
        fields = ["id", "type", "at", "game", "league", "tournament", "data"]
