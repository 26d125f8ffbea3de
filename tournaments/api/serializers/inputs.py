"""The request serializers of the league routes."""

from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from rest_framework import serializers

from games.api.serializers.clocks import ClockBody
from games.clocks.pauses import LONGEST_EXTENSION
from games.models import Bot, Terms
from splendor_site.accounts.models import Invitation
from splendor_site.core.audiences import hint
from splendor_site.core.lists.limits import MAX_ROWS, MOST_ALIASES
from splendor_site.core.rest.fields import Address, Body, Dict, Id, List, Name, Number, Text, Zone
from tournaments import options, scoring
from tournaments.models import (
    MAX_REASON,
    AuditLine,
    Dispute,
    Ladder,
    League,
    Report,
    Tournament,
)
from tournaments.models.tournament import MAX_LARGER_FIELDS, MAX_PHASE_GAMES, MAX_PHASES, MAX_ROUNDS
from tournaments.pace import Looks
from tournaments.season_templates import TEMPLATES
from tournaments.services.people.entries import MAX_AT_ONCE
from tournaments.services.seasons import settings

REASON_READERS = format_lazy(
    "{} Of a dispute: {} Of a report: {}",
    *(hint(m, "reason") for m in (AuditLine, Dispute, Report)),
)


class Named(Body):
    name = Name()


class Markdown(Text):
    def __init__(self) -> None:
        most = League.LONGEST_TEXT
        super().__init__(max_length=most, allow_blank=True, required=False, help_text="Markdown.")


class InvitationNote(Text):
    def __init__(self) -> None:
        super().__init__(
            max_length=Invitation.LONGEST_NOTE,
            allow_blank=True,
            required=False,
            help_text=hint(Invitation, "note", "Your own words in the invitation."),
        )


class NextSeason(Named):
    note = InvitationNote()


class LeagueSettings(Named):
    admits_bots = serializers.BooleanField(required=False)
    api_moves = serializers.BooleanField(
        required=False, help_text="If false, only bot accounts can move or plan by API."
    )
    time_zone = Zone(required=False, help_text="For members whose own is not known.")
    public = serializers.BooleanField(required=False)
    listed = serializers.BooleanField(required=False, help_text="On the front page, if public.")
    description = Markdown()
    house_rules = Markdown()
    counts_reported_games = serializers.BooleanField(required=False)


class LeagueChange(LeagueSettings):
    publish_seasons = serializers.BooleanField(
        required=False,
        help_text="Also make all its private seasons public. The league must be or become public.",
    )


class WithReason(Body):
    reason = Name(max_length=MAX_REASON, help_text=REASON_READERS)


class MaybeReason(Body):
    reason = Name(max_length=MAX_REASON, allow_blank=True, required=False, help_text=REASON_READERS)


class MemberChange(Body):
    guest_name = Name(allow_blank=True, help_text="Shown unless their account has a name.")
    household = Name(allow_blank=True, help_text="Those with the same one are kept apart.")
    aliases = List(
        child=Name(),
        max_length=MOST_ALIASES,
        source="other_names",
        help_text="Their names in results.",
    )


class NewOrganizer(Body):
    email = Address()
    note = InvitationNote()


class FormerOrganizer(MaybeReason):
    player = Id()


class Wish(Body):
    players = serializers.IntegerField(min_value=2, max_value=MAX_ROWS)
    days = serializers.IntegerField(min_value=1, max_value=3650)
    looks = serializers.ChoiceField(
        list(Looks), required=False, help_text="How often members look. Else the league's own pace."
    )


class _LadderSettings(serializers.ModelSerializer[Ladder]):
    class Meta:
        model = Ladder
        fields = options.OF_LADDER


class PhaseSettings(serializers.Serializer[Any]):
    games = serializers.IntegerField(
        min_value=1, max_value=MAX_PHASE_GAMES, help_text="For each player."
    )
    advance = serializers.IntegerField(
        min_value=2,
        max_value=MAX_AT_ONCE,
        required=False,
        allow_null=True,
        help_text="Not in the last phase.",
    )
    table_size = serializers.IntegerField(
        min_value=2,
        max_value=4,
        required=False,
        allow_null=True,
        help_text="If it is not the season's.",
    )
    winners_advance = serializers.BooleanField(
        required=False, help_text="In place of `advance`, for a phase of one game."
    )
    guaranteed_wins = serializers.IntegerField(
        min_value=1,
        max_value=MAX_PHASE_GAMES,
        required=False,
        allow_null=True,
        help_text="Whoever has so many wins advances, even beyond `advance`.",
    )
    larger_fields = List(
        child=serializers.IntegerField(min_value=2, max_value=MAX_AT_ONCE),
        max_length=MAX_LARGER_FIELDS,
        required=False,
        help_text="If more are guaranteed than `advance`, the next of these sizes is filled.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "games" not in attrs:  # A PATCH makes all fields optional, but replaces whole phases.
            raise serializers.ValidationError(_("Give `games` for each phase."))
        return {name: value for name, value in attrs.items() if value}

    def to_representation(self, instance: Any) -> dict[str, Any]:
        return dict(instance)


class CommonSettings(ClockBody, serializers.ModelSerializer[Tournament]):
    name = Name()
    visibility = serializers.ChoiceField(Terms.Visibility.choices, required=False)
    rounds = serializers.IntegerField(
        source="planned_rounds",
        min_value=1,
        max_value=MAX_ROUNDS,
        required=False,
        allow_null=True,
        help_text="Games for each player.",
    )
    points = Dict(
        ceiling=10,
        child=List(child=Number(), max_length=4),
        required=False,
        help_text="By the size of the table, the points for each place.",
    )
    phases = List(
        child=PhaseSettings(), max_length=MAX_PHASES, required=False, help_text="Of heats."
    )
    bye_points = Number(min_value=0, max_value=settings.MOST_POINTS, required=False)
    tie_breaks = List(
        child=serializers.ChoiceField(list(scoring.BY_NAME)), ceiling=50, required=False
    )

    class Meta:
        model = Tournament
        fields = [
            "name",
            "rounds",
            *options.OF_TERMS,
            *(n for n in options.OWN if n != "planned_rounds"),
        ]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """A new season with `turn_seconds` has no time bank unless it asks for one."""
        if "turn_seconds" in attrs and not self.partial:
            return {"reserve_seconds": 0} | attrs
        return attrs

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | _LadderSettings().get_fields()


class Settings(CommonSettings):
    template = serializers.ChoiceField(
        list(TEMPLATES),
        required=False,
        help_text="Fills in the other settings. Without it, give `format`.",
    )

    class Meta(CommonSettings.Meta):
        fields = [*CommonSettings.Meta.fields, "template"]
        extra_kwargs = {"format": {"required": False}}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "template" in attrs:
            template = TEMPLATES[attrs.pop("template")]
            attrs = template.with_changes(attrs)
        if "format" not in attrs:
            raise serializers.ValidationError({"format": _("Give a `format` or a `template`.")})
        return super().validate(attrs)


class SettingsChange(MaybeReason, CommonSettings):
    class Meta(CommonSettings.Meta):
        fields = [*CommonSettings.Meta.fields, "reason"]


class NewEntries(Body):
    staff_fields = ("accepted",)

    emails = List(child=Address(), max_length=MAX_AT_ONCE, required=False)
    names = List(child=Name(), max_length=MAX_AT_ONCE, required=False)
    bots = List(
        child=serializers.ChoiceField(Bot.choices),
        max_length=len(Bot),
        required=False,
        help_text="Built-in ones, if the league admits bots.",
    )
    roster = serializers.BooleanField(default=False, help_text="Everyone on the league's roster.")
    accepted = serializers.BooleanField(default=False)
    note = InvitationNote()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["roster"] == bool(attrs.get("emails") or attrs.get("names") or attrs.get("bots")):
            raise serializers.ValidationError(
                _("Give `emails`, `names` or `bots`, or else `roster`.")
            )
        return attrs


class Joining(Body):
    token = Text(
        max_length=80,
        required=False,
        help_text="The last part of the shared link. A public tournament needs none.",
    )


class Leaving(MaybeReason):
    now = serializers.BooleanField(default=False, help_text="Also resign the games under way.")


class NewAddress(WithReason):
    email = Address()


class Substitute(WithReason):
    email = Address(required=False)
    name = Name(required=False, help_text="Will do in person.")


class NewPenalty(WithReason):
    points = Number(min_value=-settings.MOST_POINTS, max_value=settings.MOST_POINTS)


class Seating(Body):
    tables = List(
        child=List(child=Id(), ceiling=10),
        ceiling=10_000,
        required=False,
        allow_null=True,
        help_text="Entry ids in seat order. Whoever is left out has a bye.",
    )


class OfPhase(Body):
    phase = serializers.IntegerField(
        min_value=1, max_value=MAX_PHASES, required=False, help_text="Rank only within this phase."
    )


class Attendance(Body):
    present = List(child=Id(), ceiling=MAX_AT_ONCE, help_text="Entry ids. All others are absent.")


class Drafting(Seating):
    afresh = serializers.BooleanField(default=False, help_text="Pair an existing draft again.")


class NewTable(MaybeReason):
    entries = List(child=Id(), min_length=2, max_length=4)


class RoundEnd(MaybeReason):
    ends_at = serializers.DateTimeField(allow_null=True)


class Extension(MaybeReason):
    seconds = serializers.IntegerField(
        min_value=1, max_value=int(LONGEST_EXTENSION.total_seconds())
    )


class NewChallenge(Body):
    defender = Id()


class NewRung(WithReason):
    rung = serializers.IntegerField(required=False, help_text="On a ladder.")
    division = serializers.IntegerField(required=False, help_text="1 is the top.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("rung" in attrs) == ("division" in attrs):
            raise serializers.ValidationError(_("Give `rung` or `division`."))
        return attrs


class Reseating(MaybeReason):
    replay = serializers.BooleanField(help_text="Or else the later round stands as it was played.")


class TiedRank(Body):
    rank = Id()


class SignOff(Body):
    share_ties = serializers.BooleanField(
        default=False, help_text="For the title. A place that goes up or down cannot be shared."
    )


class NewScore(serializers.Serializer[Any]):
    entry = Id()
    prestige = serializers.IntegerField(
        min_value=0, max_value=scoring.MOST_PRESTIGE, required=False
    )
    cards = serializers.IntegerField(min_value=0, max_value=scoring.MOST_CARDS, required=False)
    forfeit = serializers.BooleanField(default=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not (attrs["forfeit"] or "prestige" in attrs):
            raise serializers.ValidationError(_("Give `prestige`, or `forfeit`."))
        return {"cards": None} | attrs


class NewResult(MaybeReason):
    scores = List(child=NewScore(), min_length=2, max_length=4, source="marks")
    played_at = serializers.DateTimeField(required=False, help_text="Orders it for the ratings.")

    def validate_scores(self, scores: list[dict[str, Any]]) -> dict[int, scoring.Mark]:
        marks = {score.pop("entry"): scoring.Mark(**score) for score in scores}
        if len(marks) < len(scores):
            raise serializers.ValidationError(_("An entry is listed twice."))
        return marks
