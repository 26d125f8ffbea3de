"""What the league routes answer."""

from typing import Any

from rest_framework import serializers

from tournaments.models import Entry, League, Result, Score, Standing, Table, Tournament


class LeagueOut(serializers.ModelSerializer[League]):
    class Meta:
        model = League
        fields = ["id", "name", "created_at"]


class TournamentOut(serializers.ModelSerializer[Tournament]):
    turn_seconds = serializers.IntegerField(source="terms.turn_seconds")
    on_timeout = serializers.CharField(source="terms.on_timeout")
    visibility = serializers.CharField(source="terms.visibility")

    class Meta:
        model = Tournament
        fields = [
            "id",
            "league",
            "name",
            "format",
            "table_size",
            "started_at",
            "turn_seconds",
            "on_timeout",
            "visibility",
        ]

    def to_representation(self, instance: Tournament) -> dict[str, Any]:
        return super().to_representation(instance) | instance.ladder.limits._asdict()


class EntryOut(serializers.ModelSerializer[Entry]):
    """Leaves out the address, which only its owner and the organizers may see."""

    class Meta:
        model = Entry
        fields = ["id", "name", "state", "seed"]


class AddressedEntryOut(EntryOut):
    class Meta(EntryOut.Meta):
        fields = [*EntryOut.Meta.fields, "email"]


class ScoreOut(serializers.ModelSerializer[Score]):
    entry = serializers.IntegerField(source="chair.entry_id")

    class Meta:
        model = Score
        fields = ["entry", "place", "prestige", "cards", "forfeit"]


class ResultOut(serializers.ModelSerializer[Result]):
    scores = ScoreOut(many=True)

    class Meta:
        model = Result
        fields = ["scores", "ended_at", "rated", "reason"]


class TableOut(serializers.ModelSerializer[Table]):
    entries = serializers.PrimaryKeyRelatedField[Entry](many=True, read_only=True)
    challenger = serializers.IntegerField(source="challenge.challenger_id", allow_null=True)
    defender = serializers.IntegerField(source="challenge.defender_id", allow_null=True)
    result = ResultOut(allow_null=True)

    class Meta:
        model = Table
        fields = ["id", "round", "game", "entries", "challenger", "defender", "result"]


class StandingOut(serializers.ModelSerializer[Standing]):
    name = serializers.CharField(source="entry.name")
    rating = serializers.FloatField(source="entry.member.rating")

    class Meta:
        model = Standing
        fields = ["rank", "entry", "name", "points", "played", "won", "drawn", "lost", "rating"]
