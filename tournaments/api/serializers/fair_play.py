"""The serializers for the evidence, concerns and disqualifications."""

from rest_framework import serializers

from games.hooks import LONGEST_CONCERN
from splendor_site.core.audiences import hint
from splendor_site.core.rest.fields import Body, Name, Text
from tournaments.api.serializers.outputs import Plain
from tournaments.models import MAX_REASON, Concern, Disqualification


class NewDisqualification(Body):
    reason = Name(max_length=MAX_REASON, help_text=hint(Disqualification, "reason"))
    annul = serializers.BooleanField(
        default=False, help_text="Count the season's results as if they had not played."
    )


class NewConcern(Body):
    text = Text(max_length=LONGEST_CONCERN, help_text=hint(Concern, "text"))


class ConcernOut(serializers.ModelSerializer[Concern]):
    by = serializers.CharField(source="member")

    class Meta:
        model = Concern
        fields = ["id", "table", "by", "text", "at", "closed_at"]


class DisqualificationOut(Plain):
    reason = serializers.CharField()
    annul = serializers.BooleanField(source="annuls")
    at = serializers.DateTimeField()


class SpreadOut(Plain):
    players = serializers.IntegerField()
    lowest = serializers.FloatField()
    lower_quartile = serializers.FloatField()
    median = serializers.FloatField()
    upper_quartile = serializers.FloatField()
    highest = serializers.FloatField()


class EvidenceOut(Plain):
    entry = serializers.IntegerField(source="entry.pk")
    name = serializers.CharField(source="entry.name")
    is_bot = serializers.BooleanField()
    games_reviewed = serializers.IntegerField(source="figures.games_reviewed")
    games_with_accuracy = serializers.IntegerField(
        source="figures.games_with_accuracy", help_text="A very short game has none."
    )
    accuracy = serializers.FloatField(
        source="figures.accuracy", allow_null=True, help_text="The mean of those, in percent."
    )
    league_accuracy = SpreadOut(
        source="spread", allow_null=True, help_text="Null until two players have an accuracy."
    )
    moves = serializers.IntegerField(source="figures.moves", help_text="That the player chose.")
    api_share = serializers.FloatField(source="figures.api_share", help_text="Of those, 0 to 1.")
    plan_share = serializers.FloatField(source="figures.plan_share", help_text="Of those, 0 to 1.")
    median_reply_seconds = serializers.IntegerField(
        source="figures.median_reply_seconds", allow_null=True, help_text="After the move before."
    )
    disqualification = DisqualificationOut(allow_null=True)
