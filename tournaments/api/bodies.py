"""What the league routes accept."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from games.api.fields import Address, Body, ClockBody, Name
from games.models import Terms
from tournaments.ladder import Limits
from tournaments.models import MAX_REASON, Ladder, Tournament
from tournaments.scoring import Mark
from tournaments.services.entries import MAX_AT_ONCE
from tournaments.services.results import MAX_CARDS, MAX_PRESTIGE

MAX_ID = 2**63 - 1


class NewLeague(Body):
    name = Name()


class LadderSettings(ClockBody, serializers.ModelSerializer[Ladder]):
    name = Name()
    visibility = serializers.ChoiceField(Terms.Visibility.choices, required=False)

    class Meta:
        model = Ladder
        fields = ["name", "turn_seconds", "on_timeout", "visibility", *Limits._fields]


class Shape(Body):
    """The kind of tournament asked for. There is one so far."""

    format = serializers.ChoiceField(
        Tournament.Format.choices,
        error_messages={"invalid_choice": gettext_lazy("Only `ladder` is available.")},
    )
    table_size = serializers.IntegerField(default=2)
    in_person = serializers.BooleanField(default=False)

    def validate_table_size(self, size: int) -> int:
        if size != 2:
            raise serializers.ValidationError(_("A ladder's games are for two players."))
        return size

    def validate_in_person(self, in_person: bool) -> bool:
        if in_person:
            raise serializers.ValidationError(_("A ladder's games are played online."))
        return in_person


class NewEntries(Body):
    staff_fields = ("accepted",)

    emails = serializers.ListField(child=Address(), allow_empty=False, max_length=MAX_AT_ONCE)
    accepted = serializers.BooleanField(default=False)


class Start(Body):
    tables = serializers.ListField(required=False, allow_null=True)

    def validate_tables(self, tables: list[Any] | None) -> None:
        if tables:
            raise serializers.ValidationError(_("A ladder's tables come from challenges."))


class NewChallenge(Body):
    defender = serializers.IntegerField(min_value=1, max_value=MAX_ID)


class NewRung(Body):
    rung = serializers.IntegerField()
    reason = Name(max_length=MAX_REASON)


class NewScore(serializers.Serializer[Any]):
    entry = serializers.IntegerField()
    prestige = serializers.IntegerField(min_value=0, max_value=MAX_PRESTIGE, required=False)
    cards = serializers.IntegerField(min_value=0, max_value=MAX_CARDS, required=False)
    forfeit = serializers.BooleanField(default=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not (attrs["forfeit"] or {"prestige", "cards"} <= attrs.keys()):
            raise serializers.ValidationError(_("Give `prestige` and `cards`, or `forfeit`."))
        return attrs


class NewResult(Body):
    scores = serializers.ListField(child=NewScore(), min_length=2, max_length=4)
    reason = Name(max_length=MAX_REASON, allow_blank=True, default="")

    def validate_scores(self, scores: list[dict[str, Any]]) -> dict[int, Mark]:
        marks = {score.pop("entry"): Mark(**score) for score in scores}
        if len(marks) < len(scores):
            raise serializers.ValidationError(_("An entry is listed twice."))
        return marks
