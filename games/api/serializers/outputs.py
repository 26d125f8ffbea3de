"""The response serializers of the game routes. A game is always serialized from a `Sight`.

The classes with a `to_representation` of their own declare their fields for the OpenAPI document,
and build plain dictionaries, which is several times quicker.
"""

from datetime import datetime
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    DictField,
    IntegerField,
    ListField,
)

from games import rules, selectors
from games.api.serializers.moves import Plain, Tokens
from games.clocks.deadline import Wait
from games.models import Bot, Game, LogEntry, Remark, Seat, Terms
from games.presenting import move_descriptions
from games.presenting.authors import author
from games.selectors import Sight
from splendor_site.core.links import absolute
from splendor_site.core.web.current_user import viewer

_TIME = DateTimeField()


class ReservedOut(Plain):
    id = IntegerField(allow_null=True, help_text="Null if it came from a deck, and is not yours.")
    level = IntegerField()


class SeatOut(Plain):
    name = CharField()
    player = IntegerField(allow_null=True, help_text="The same in every game.")
    bot = ChoiceField([*Bot.values, "account"], allow_null=True)
    points = IntegerField()
    left = BooleanField()
    tokens = Tokens()
    bonuses = Tokens()
    cards = ListField(child=IntegerField())
    nobles = ListField(child=CharField())
    reserved = ReservedOut(many=True)
    reserve_seconds = IntegerField()
    away_until = DateTimeField(allow_null=True)


class OutcomeOut(Plain):
    points = ListField(child=IntegerField())
    cards = ListField(child=IntegerField())
    winners = ListField(child=IntegerField())


class PlacesOut(OutcomeOut):
    places = ListField(child=IntegerField())


class RulingOut(Plain):
    void = BooleanField()
    reason = CharField(allow_blank=True)
    as_played = PlacesOut()


class InviterOut(Plain):
    id = IntegerField()
    name = CharField()


class GameOut(Plain):
    id = IntegerField()
    status = ChoiceField(Game.Status.choices)
    turn = IntegerField()
    to_move = IntegerField(allow_null=True)
    you = IntegerField(allow_null=True)
    deadline = DateTimeField(allow_null=True, help_text="When the timeout comes.")
    turn_due = DateTimeField(
        allow_null=True, help_text="When the turn's own time ends and the time bank begins."
    )
    clock_waits = ChoiceField(
        list(map(str, Wait)), allow_null=True, help_text="Why no timeout can come now."
    )
    bank = Tokens()
    market = DictField(child=ListField(child=IntegerField(allow_null=True)))
    decks = DictField(child=IntegerField())
    nobles = ListField(child=CharField())
    seats = SeatOut(many=True)
    result = PlacesOut(allow_null=True)
    ruling = RulingOut(allow_null=True, help_text="If an organizer has changed the result.")
    last_round = BooleanField()
    turn_seconds = IntegerField()
    on_timeout = ChoiceField(Terms.OnTimeout.choices)
    paused = BooleanField()
    deal_hash = CharField()
    salt = CharField(allow_null=True)
    custom_deal = BooleanField()
    page = CharField()
    league = IntegerField(allow_null=True)
    tournament = IntegerField(allow_null=True)
    invited_by = InviterOut(allow_null=True, help_text="Until it starts.")

    def to_representation(self, instance: Game) -> dict[str, Any]:
        user = viewer(self.context["request"])
        return game_json(selectors.sight(instance, instance.seat_of(user), user))


def game_json(seen: Sight) -> dict[str, Any]:
    game, view, terms, levels = seen.game, seen.view, seen.game.terms, list(map(str, rules.LEVELS))
    rows = ([card.id if card else None for card in row] for row in view.market)
    host = None if game.started_at else game.host
    return {
        "id": game.pk,
        "status": game.status,
        "turn": game.turn,
        "to_move": game.to_move,
        "you": seen.you.index if seen.you else None,
        "deadline": _time(game.deadline),
        "turn_due": _time(game.turn_due),
        "clock_waits": game.clock_waits or None,
        "bank": rules.by_colour(view.bank),
        "market": dict(zip(levels, rows, strict=True)),
        "decks": dict(zip(levels, view.deck_sizes, strict=True)),
        "nobles": [noble.id for noble in view.nobles],
        "seats": [_seat(seat, hand) for seat, hand in zip(seen.seats, view.hands, strict=True)],
        "result": _places(seen.outcome),
        "ruling": _ruling(seen),
        "last_round": view.last_round,
        "turn_seconds": terms.turn_seconds,
        "on_timeout": terms.on_timeout,
        "paused": terms.paused_at is not None,
        "deal_hash": game.deal_hash,
        "salt": seen.salt,
        "custom_deal": game.custom_deal,
        "page": absolute(game.get_absolute_url()),
        "league": terms.of_league,
        "tournament": terms.of_tournament,
        "invited_by": {"id": host.pk, "name": host.display_name} if host else None,
    }


def _places(outcome: rules.Outcome | None) -> dict[str, list[int]] | None:
    return {**outcome.to_json(), "places": list(outcome.places)} if outcome else None


def _ruling(seen: Sight) -> dict[str, Any] | None:
    if (ruling := seen.ruling) is None:
        return None
    return {
        "void": ruling.is_void,
        "reason": str(ruling.reason),
        "as_played": _places(seen.view.outcome),
    }


def _seat(seat: Seat, hand: rules.Hand) -> dict[str, Any]:
    return {
        "name": seat.name,
        "player": seat.player_id,
        "bot": seat.bot or ("account" if seat.player and seat.player.is_bot else None),
        "points": hand.points,
        "left": hand.left,
        "tokens": rules.by_colour(hand.tokens),
        "bonuses": rules.by_colour(hand.bonuses),
        "cards": [card.id for card in hand.cards],
        "nobles": [noble.id for noble in hand.nobles],
        "reserved": [
            {"id": held.card.id if held.card else None, "level": held.level}
            for held in hand.reserved
        ],
        "reserve_seconds": seat.reserve_seconds,
        "away_until": _time(seat.away_until),
    }


def _time(at: datetime | None) -> str | None:
    return _TIME.to_representation(at) if at else None


class LogEntryOut(serializers.ModelSerializer[LogEntry]):
    sentence = serializers.SerializerMethodField()

    class Meta:
        model = LogEntry
        fields = ["turn", "seat", "move", "at", "via", "unreachable", "sentence"]

    def get_sentence(self, entry: LogEntry) -> str:
        return str(move_descriptions.told(entry, author(entry.game, entry)))


@extend_schema_field({"oneOf": [{"type": "string"}, {"$ref": "#/components/schemas/Choice"}]})
class _LegalMove(serializers.JSONField):
    pass


class LegalMovesOut(Plain):
    turn = IntegerField()
    moves = ListField(child=_LegalMove())


class PreviewOut(Plain):
    move = CharField(help_text="In canonical form.")
    sentence = CharField()
    gained = Tokens()
    paid = Tokens()
    returned = Tokens()
    noble = CharField(allow_null=True)


class OwnSeatOut(serializers.ModelSerializer[Seat]):
    plan = ListField(
        child=CharField(), source="next_step", help_text="The choices for the next turn."
    )
    plan_later = ListField(
        child=ListField(child=CharField()), source="later_steps", help_text="The steps after that."
    )

    class Meta:
        model = Seat
        fields = [
            "index",
            "notes",
            "muted",
            "allows_watching",
            "plan",
            "plan_later",
            "plan_stops_at",
            "plan_note",
        ]


class RemarkOut(serializers.ModelSerializer[Remark]):
    seat = IntegerField(source="seat.index")

    class Meta:
        model = Remark
        fields = ["id", "seat", "text", "at"]


class RecordOut(Plain):
    format = IntegerField()
    players = IntegerField()
    names = ListField(child=CharField())
    decks = serializers.JSONField()
    nobles = ListField(child=CharField())
    moves = ListField(child=CharField())
    result = OutcomeOut()
    salt = CharField()
    deal_hash = CharField()


class CardOut(Plain):
    id = IntegerField()
    level = IntegerField()
    bonus = CharField(source="bonus.word")
    points = IntegerField()
    cost = Tokens()

    def to_representation(self, instance: rules.Card) -> dict[str, Any]:
        facts = {name: getattr(instance, name) for name in ("id", "level", "bonus", "points")}
        return super().to_representation(facts | {"cost": rules.by_colour(instance.cost)})


class NobleOut(Plain):
    id = CharField()
    points = IntegerField()
    demands = Tokens()

    def to_representation(self, instance: rules.Noble) -> dict[str, Any]:
        return {
            "id": instance.id,
            "points": instance.points,
            "demands": rules.by_colour(instance.demands),
        }
