"""The response serializers for a season: its entries, rounds, tables and standings."""

from functools import cached_property
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from splendor_site.core.links import absolute
from splendor_site.core.rest.scopes import Scope, token_of
from splendor_site.core.web.current_user import viewer
from tournaments import options, pairing, planning, wording
from tournaments.api.serializers.inputs import CommonSettings
from tournaments.lifecycle import next_step
from tournaments.models import (
    Entry,
    Lot,
    Penalty,
    Result,
    Round,
    Score,
    Standing,
    Table,
    Tournament,
)
from tournaments.selectors import rankings
from tournaments.selectors.seasons import StoredSeason
from tournaments.selectors.text_audiences import Reader
from tournaments.stages import Stage

Plain = serializers.Serializer[Any]


def _reader(context: Any, row: Entry | Table) -> Reader:
    """Return the caller's `Reader`, cached in the context for each season of the response."""
    readers: dict[int, Reader] = context.setdefault("readers", {})
    if row.tournament_id not in readers:
        readers[row.tournament_id] = Reader(viewer(context["request"]), row.tournament.league)
    return readers[row.tournament_id]


class OfferOut(Plain):
    format = serializers.ChoiceField(Tournament.Format.choices)
    table_size = serializers.IntegerField()
    rounds = serializers.IntegerField()
    all_at_once = serializers.BooleanField()
    turn_seconds = serializers.IntegerField()
    days = serializers.IntegerField()
    games = serializers.IntegerField(allow_null=True, help_text="In all. Null for a ladder.")
    games_at_once = serializers.IntegerField()
    games_each_at_once = serializers.IntegerField(help_text="For each player.")
    mails_a_day = serializers.IntegerField()
    settings = serializers.SerializerMethodField(help_text="Create the season with these.")

    def get_settings(self, offer: planning.Offer) -> dict[str, Any]:
        chosen = options.of_offer(offer).items()
        return {"rounds" if name == "planned_rounds" else name: value for name, value in chosen}


class TemplateOut(Plain):
    name = serializers.CharField()
    title = serializers.CharField()
    summary = serializers.CharField()
    settings = serializers.DictField(help_text="Those that differ from the defaults.")


class PlannedPhaseOut(Plain):
    title = serializers.CharField()
    players = serializers.IntegerField(source="size.players")
    games = serializers.IntegerField(source="size.games", help_text="The most for each player.")
    table_sizes = serializers.ListField(child=serializers.IntegerField(), source="size.table_sizes")
    starts_at = serializers.DateTimeField(allow_null=True, help_text="Null in person.")
    ends_at = serializers.DateTimeField(allow_null=True)


class UsageOut(Plain):
    sent = serializers.IntegerField(help_text="By the whole site, in the last 24 hours.")
    cap = serializers.IntegerField()


class ForecastOut(Plain):
    ends_at = serializers.DateTimeField(allow_null=True, help_text="Null if nothing is to come.")
    mails_a_day = serializers.IntegerField()
    warnings = serializers.ListField(child=serializers.CharField())
    plan = PlannedPhaseOut(many=True, help_text="Of heats or a knockout, until the start.")
    usage = UsageOut(allow_null=True, help_text="Null without a cap on mail.")


class TournamentOut(CommonSettings):
    id = serializers.IntegerField()
    league = serializers.IntegerField(source="league_id")
    page = serializers.CharField()
    waits_for = serializers.CharField(allow_null=True, help_text="Null once it is signed off.")

    stage = serializers.ChoiceField(Stage.choices)

    class Meta(CommonSettings.Meta):
        fields = [
            "id",
            "league",
            "page",
            "stage",
            "waits_for",
            "started_at",
            "closed_at",
            "signed_off_at",
            *CommonSettings.Meta.fields,
        ]

    def to_representation(self, instance: Any) -> dict[str, Any]:
        flat: Any = vars(instance) | options.current(instance)
        step = next_step(instance)
        flat |= {"page": absolute(instance.get_absolute_url()), "waits_for": step and step.sentence}
        if not instance.fault and "self_pairing" in (system := instance.system).settings:
            flat["self_pairing"] = not system.takes_challenges
        return super().to_representation(flat)


class JoinLinkOut(Plain):
    link = serializers.CharField(source="join_link", allow_null=True)


class RoomOut(Plain):
    link = serializers.CharField(allow_null=True, help_text="Null unless it is played in person.")
    projector_link = serializers.CharField(allow_null=True)


class EntryOut(serializers.ModelSerializer[Entry]):
    name = serializers.CharField(allow_null=True)
    player = serializers.IntegerField(source="player.pk", allow_null=True)
    email = serializers.CharField(
        required=False, allow_null=True, help_text="Only for its owner and the organizers."
    )

    waits = serializers.SerializerMethodField()

    class Meta:
        model = Entry
        fields = [
            "id",
            "name",
            "player",
            "email",
            "state",
            "seed",
            "division",
            "paused",
            "is_present",
            "waits",
        ]

    @extend_schema_field(serializers.CharField(allow_null=True, help_text="Why it has no game."))
    def get_waits(self, entry: Entry) -> str | None:
        return wording.waits(entry) or None

    def to_representation(self, instance: Entry) -> dict[str, Any]:
        shown, (emails, leagues) = super().to_representation(instance), self._viewers_own()
        email = shown.pop("email") or None
        shown["division"] = self._planned(instance.tournament).get(instance.pk, instance.division)
        may_see = email in emails or instance.tournament.league_id in leagues
        return shown | ({"email": email} if may_see else {})

    def _planned(self, tournament: Tournament) -> dict[int, int]:
        """Before the start, return the division that each entry would start in."""
        if tournament.has_started:
            return {}
        if tournament.pk not in self._plans:
            self._plans[tournament.pk] = tournament.system.divide(StoredSeason(tournament))
        return self._plans[tournament.pk]

    @cached_property
    def _plans(self) -> dict[int, dict[int, int]]:
        return {}

    def _viewers_own(self) -> tuple[set[str], set[int]]:
        if not hasattr(self, "_own"):
            user, token = viewer(request := self.context["request"]), token_of(request)
            emails = user.addresses.values_list("email", flat=True) if user else ()
            leagues = (
                user.leagues_organized.values_list("pk", flat=True)
                if user and token and token.allows(Scope.ORGANIZE)
                else ()
            )
            self._own = set(emails), set(leagues)
        return self._own


class PenaltyOut(serializers.ModelSerializer[Penalty]):
    class Meta:
        model = Penalty
        fields = ["points", "reason", "at"]


class EntryDetailOut(EntryOut):
    penalties = PenaltyOut(many=True)
    tie_breaks = serializers.SerializerMethodField()
    disqualified = serializers.BooleanField(source="is_disqualified")
    annulled = serializers.BooleanField(source="is_annulled", help_text="Its results do not count.")

    class Meta(EntryOut.Meta):
        fields = [*EntryOut.Meta.fields, "penalties", "tie_breaks", "disqualified", "annulled"]

    def get_tie_breaks(self, entry: Entry) -> dict[str, float]:
        return rankings.figures(entry)

    def to_representation(self, instance: Entry) -> dict[str, Any]:
        reader = _reader(self.context, instance)
        penalties = [
            PenaltyOut(each).data | {"reason": reader.read(each, "reason")}
            for each in instance.penalties.all()
        ]
        return super().to_representation(instance) | {"penalties": penalties}


class TroubleOut(Plain):
    entry = EntryOut()
    bounces = serializers.BooleanField()
    stopped_mail = serializers.BooleanField()
    never_moves = serializers.BooleanField()


class ScoreOut(serializers.ModelSerializer[Score]):
    entry = serializers.IntegerField(source="chair.entry_id")
    prestige = serializers.IntegerField()
    cards = serializers.IntegerField()
    unknown = serializers.SerializerMethodField(help_text="The figures that are 0 for want of one.")

    class Meta:
        model = Score
        fields = ["entry", "place", "prestige", "cards", "forfeit", "unknown"]

    def get_unknown(self, score: Score) -> list[str]:
        return [name for name in ("prestige", "cards") if getattr(score, name) is None]

    def to_representation(self, instance: Score) -> dict[str, Any]:
        return super().to_representation(instance) | dict.fromkeys(self.get_unknown(instance), 0)


class ResultOut(serializers.ModelSerializer[Result]):
    scores = ScoreOut(many=True)

    class Meta:
        model = Result
        fields = ["scores", "void", "ended_at", "rated", "reason", "link"]


class TableOut(serializers.ModelSerializer[Table]):
    round = serializers.IntegerField(source="round.number", allow_null=True)
    phase = serializers.IntegerField(source="round.phase", allow_null=True, help_text="In heats.")
    match_game = serializers.IntegerField(
        source="round.match_game", default=1, help_text="Which game of its match it is, from 1."
    )
    entries = serializers.SerializerMethodField()
    names = serializers.SerializerMethodField(help_text="Of those who sit there, in seat order.")
    challenger = serializers.IntegerField(source="challenge.challenger_id", allow_null=True)
    defender = serializers.IntegerField(source="challenge.defender_id", allow_null=True)
    disputed = serializers.BooleanField(source="is_disputed")
    result = ResultOut(allow_null=True)
    warning = serializers.SerializerMethodField()

    class Meta:
        model = Table
        fields = [
            "id",
            "round",
            "phase",
            "match_game",
            "game",
            "entries",
            "names",
            "challenger",
            "defender",
            "is_play_off",
            "disputed",
            "result",
            "warning",
        ]

    @extend_schema_field(serializers.CharField(allow_null=True, help_text="Answer it at `reseat`."))
    def get_warning(self, table: Table) -> str | None:
        return str(wording.MISSEATED) if table.misseats else None

    def to_representation(self, instance: Table) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if instance.result:
            reader = _reader(self.context, instance)
            shown["result"]["reason"] = reader.read(instance.result, "reason")
        return shown

    def get_names(self, table: Table) -> list[str]:
        return [str(chair) for chair in table.chairs.all()]

    def get_entries(self, table: Table) -> list[int]:
        return [chair.entry_id for chair in table.chairs.all()]


class DisputeOut(Plain):
    table = serializers.IntegerField(source="table_id")
    by = serializers.CharField(source="member")
    reason = serializers.CharField()
    at = serializers.DateTimeField()


class RoundOut(serializers.ModelSerializer[Round]):
    name = serializers.CharField(source="__str__")

    class Meta:
        model = Round
        fields = [
            "id",
            "number",
            "name",
            "is_draft",
            "is_knockout",
            "phase",
            "match_round",
            "match_game",
            "byes",
            "opened_at",
            "ends_at",
            "ended_at",
        ]


class CompromiseOut(Plain):
    kind = serializers.ChoiceField(list(map(str, pairing.Kind)))
    entries = serializers.ListField(child=serializers.IntegerField(), source="players")


class SheetOut(RoundOut):
    tables = TableOut(many=True)
    compromises = CompromiseOut(many=True)

    class Meta(RoundOut.Meta):
        fields = [*RoundOut.Meta.fields, "tables", "compromises"]

    def to_representation(self, instance: Any) -> dict[str, Any]:
        return super().to_representation(
            vars(instance.round) | instance._asdict() | {"__str__": str(instance.round)}
        )


class StandingOut(serializers.ModelSerializer[Standing]):
    name = serializers.CharField(source="entry.name")
    player = serializers.IntegerField(source="entry.player.pk", allow_null=True)
    division = serializers.IntegerField(source="entry.division", allow_null=True)
    played = serializers.IntegerField()
    rating = serializers.FloatField(source="entry.member.rating")
    division_rank = serializers.IntegerField(help_text="It starts at 1 in each division or group.")

    class Meta:
        model = Standing
        fields = [
            "rank",
            "division_rank",
            "entry",
            "name",
            "points",
            "played",
            "won",
            "drawn",
            "lost",
            "rating",
            "player",
            "division",
            "phase",
            "decided_by",
            "tournament",
        ]


class TieOut(Plain):
    rank = serializers.IntegerField()
    matters = serializers.BooleanField()
    standings = StandingOut(many=True)


class LotOut(serializers.ModelSerializer[Lot]):
    order = serializers.ListField(child=serializers.IntegerField())

    class Meta:
        model = Lot
        fields = ["seed", "order", "at"]


class RungMoveOut(Plain):
    entry = serializers.IntegerField()
    before = serializers.IntegerField(allow_null=True)
    after = serializers.IntegerField(allow_null=True)


class RungChangeOut(Plain):
    at = serializers.DateTimeField()
    cause = serializers.CharField()
    table = serializers.IntegerField(allow_null=True)
    reason = serializers.CharField(allow_blank=True)
    moved = RungMoveOut(many=True)
