"""The response serializers for a league: its members and log."""

from rest_framework import serializers

from tournaments.api.serializers.outputs import Plain
from tournaments.models import AuditLine, League, Member


class LeagueOut(serializers.ModelSerializer[League]):
    class Meta:
        model = League
        fields = [
            "id",
            "name",
            "admits_bots",
            "api_moves",
            "time_zone",
            "created_at",
            "paused_at",
            "public",
            "listed",
            "description",
            "house_rules",
            "counts_reported_games",
        ]


class PersonOut(Plain):
    id = serializers.IntegerField()
    name = serializers.CharField(source="display_name")


class MemberOut(serializers.ModelSerializer[Member]):
    name = serializers.CharField(source="__str__")
    player = serializers.IntegerField(source="user_id", allow_null=True)
    email = serializers.CharField(allow_blank=True)
    aliases = serializers.ListField(child=serializers.CharField(), source="other_names")
    discord_id = serializers.CharField(allow_blank=True)

    class Meta:
        model = Member
        fields = [
            "id",
            "name",
            "player",
            "email",
            "aliases",
            "household",
            "rating",
            "left_at",
            "time_zone",
            "is_from_past",
            "discord_id",
        ]


class AuditLineOut(serializers.ModelSerializer[AuditLine]):
    by = PersonOut(allow_null=True)
    about = serializers.CharField(source="member", allow_null=True)

    class Meta:
        model = AuditLine
        fields = [
            "id",
            "at",
            "by",
            "automatic",
            "act",
            "tournament",
            "table",
            "about",
            "detail",
            "reason",
        ]
