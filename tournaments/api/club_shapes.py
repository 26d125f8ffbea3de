"""What the routes of a club's past, its reported games and its friendly games take and answer."""

from typing import Any

from django.core.validators import URLValidator
from django.utils.translation import gettext as _
from rest_framework import serializers

from games.models import Terms
from games.rest.fields import Body, Id, JSONText, List, Name, Text, Upload
from tournaments import histories, rosters, scoring
from tournaments.api.bodies import RosterFile
from tournaments.api.league_shapes import PersonOut, RosterColumnOut, RowProblemOut
from tournaments.api.representations import Plain
from tournaments.models import Member, OpenTable, PastChampion, Report, ReportLine

COLUMN_USE = f"[A-Z]{{1,3}}:({'|'.join(histories.Use)})"


class HistoryFile(RosterFile):
    file = Upload(allow_empty_file=True, help_text="CSV, xlsx, xls or ods.")
    names = JSONText(
        ceiling=20_000,
        required=False,
        help_text='Settles doubtful names, as in `{"Ida F.": 12}`: a member, or 0 for nobody.',
    )

    def validate_names(self, names: object) -> dict[str, int]:
        if not (isinstance(names, dict) and all(type(each) is int for each in names.values())):
            raise serializers.ValidationError(_("Give an object with a member's id for each name."))
        return names


class HistoryOptions(Body):
    dry_run = serializers.BooleanField(default=False, help_text="Only read it.")
    dates = serializers.ChoiceField(
        list(map(str, histories.DateOrder)), required=False, help_text="If the file does not show."
    )
    sheet = serializers.CharField(default="", help_text="Else every sheet of results is read.")
    columns = serializers.RegexField(
        rf"^{COLUMN_USE}(,{COLUMN_USE})*$",
        required=False,
        help_text=f"Such as `A:date,B:winner`. The uses: {', '.join(histories.Use)}.",
    )
    encoding = serializers.ChoiceField(list(rosters.ENCODINGS), required=False)

    def validate_columns(self, text: str) -> dict[str, histories.Use]:
        pairs = (pair.split(":") for pair in text.split(","))
        return {letter: histories.Use(use) for letter, use in pairs}


class RatedOut(serializers.ModelSerializer[Member]):
    name = serializers.CharField(source="__str__")

    class Meta:
        model = Member
        fields = ["id", "name", "rating", "left_at"]


class ReadGameOut(Plain):
    date = serializers.DateField()
    places = serializers.DictField(child=serializers.IntegerField())


class DoubtfulNameOut(Plain):
    name = serializers.CharField()
    member = serializers.IntegerField(source="member.pk", allow_null=True)
    candidates = RatedOut(many=True)


class HistoryOut(Plain):
    id = serializers.IntegerField(allow_null=True, help_text="Of the import, if it added games.")
    games = ReadGameOut(many=True)
    problems = RowProblemOut(many=True)
    new = serializers.IntegerField(help_text="How many of the games the league did not have.")
    unknown = serializers.ListField(child=serializers.CharField(), help_text="New former members.")
    doubtful = DoubtfulNameOut(many=True)
    doubtful_date = serializers.CharField(allow_blank=True, help_text="If set, give `dates`.")
    notes = serializers.ListField(child=serializers.CharField())
    sheets = serializers.ListField(child=serializers.CharField())
    columns = RosterColumnOut(many=True)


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
