"""The serializers for past results, reported games and friendly games."""

from typing import Any

from django.core.validators import URLValidator
from rest_framework import serializers

from games.models import Terms
from splendor_site.core.rest.fields import Body, Id, List, Name, Text
from tournaments import scoring
from tournaments.api.serializers.leagues import PersonOut
from tournaments.api.serializers.outputs import Plain
from tournaments.models import Member, OpenTable, PastChampion, Report, ReportLine


class RatedOut(serializers.ModelSerializer[Member]):
    name = serializers.CharField(source="__str__")

    class Meta:
        model = Member
        fields = ["id", "name", "rating", "left_at"]


class ImportOut(Plain):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    games = serializers.IntegerField(source="count")


class SameAs(Body):
    member = Id()


class NewChampion(Body):
    name = Name()
    title = Name(required=False, allow_blank=True)
    year = serializers.IntegerField()


class PastChampionOut(serializers.ModelSerializer[PastChampion]):
    name = serializers.CharField(source="member")

    class Meta:
        model = PastChampion
        fields = ["id", "member", "name", "title", "year"]


class PlacedOut(Plain):
    member = serializers.IntegerField(source="member.pk")
    name = serializers.CharField(source="member")
    place = serializers.IntegerField()
    prestige = serializers.IntegerField(allow_null=True)


class PastGameOut(Plain):
    id = serializers.IntegerField()
    date = serializers.DateField(source="played_on")
    season = serializers.CharField(allow_blank=True)
    link = serializers.CharField(allow_blank=True)
    scores = PlacedOut(many=True)


class MemberRecordOut(Plain):
    opponent = RatedOut()
    above = serializers.IntegerField()
    level = serializers.IntegerField()
    below = serializers.IntegerField()


class ReportedScore(Plain):
    entry = Id()
    prestige = serializers.IntegerField(min_value=0, max_value=scoring.MOST_PRESTIGE)
    cards = serializers.IntegerField(
        min_value=0, max_value=scoring.MOST_CARDS, allow_null=True, default=None
    )


class NewReport(Body):
    places = List(child=Id(), min_length=2, max_length=4, help_text="Entry ids, the winner first.")
    tied = List(
        child=Id(),
        max_length=4,
        required=False,
        help_text="Entry ids that share one place. They are next to each other in `places`.",
    )
    scores = List(child=ReportedScore(), max_length=4, required=False, source="marks")
    played_at = serializers.DateTimeField(required=False, allow_null=True)
    link = Text(
        max_length=Report.LONGEST_LINK,
        required=False,
        allow_blank=True,
        validators=[URLValidator(["http", "https"])],
    )

    def validate_scores(self, scores: list[dict[str, Any]]) -> dict[int, scoring.Mark]:
        return {score.pop("entry"): scoring.Mark(**score) for score in scores}


class ReportLineOut(serializers.ModelSerializer[ReportLine]):
    name = serializers.CharField(source="member")

    class Meta:
        model = ReportLine
        fields = ["entry", "name", "place", "prestige", "cards", "objection"]


class ReportOut(serializers.ModelSerializer[Report]):
    scores = ReportLineOut(many=True, source="lines")

    class Meta:
        model = Report
        fields = [
            "id",
            "tournament",
            "by",
            "state",
            "scores",
            "played_at",
            "link",
            "reason",
            "table",
        ]


class Friendly(Body):
    turn_seconds = serializers.IntegerField(
        min_value=Terms.SHORTEST_TURN, max_value=Terms.LONGEST_TURN, default=Terms.DEFAULT_TURN
    )


class NewFriendly(Friendly):
    members = List(child=Id(), min_length=1, max_length=3)


class NewOpenTable(Friendly):
    seats = serializers.IntegerField(min_value=2, max_value=4, default=2)
    note = Name(required=False, allow_blank=True)


class LeavingTable(Body):
    take_down = serializers.BooleanField(
        default=False, help_text="For an organizer who has joined."
    )


class OpenTableOut(serializers.ModelSerializer[OpenTable]):
    host = PersonOut()
    players = PersonOut(many=True)

    class Meta:
        model = OpenTable
        fields = [
            "id",
            "league",
            "host",
            "players",
            "seats",
            "turn_seconds",
            "note",
            "game",
            "closes_at",
        ]
