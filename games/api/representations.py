"""What the game routes answer. A game is always serialized from a `Sight`."""

from typing import Any

from rest_framework import serializers

from games import rules
from games.links import absolute
from games.models import Game, LogEntry, Seat
from games.selectors import Sight


class GameOut(serializers.Serializer[Sight]):
    id = serializers.IntegerField(source="game.pk")
    status = serializers.ChoiceField(Game.Status.choices, source="game.status")
    turn = serializers.IntegerField(source="game.turn")
    to_move = serializers.IntegerField(source="game.to_move", allow_null=True)
    you = serializers.IntegerField(source="you.index", allow_null=True)
    deadline = serializers.DateTimeField(source="game.deadline", allow_null=True)
    bank = serializers.SerializerMethodField()
    market = serializers.SerializerMethodField()
    decks = serializers.SerializerMethodField()
    nobles = serializers.SerializerMethodField()
    seats = serializers.SerializerMethodField()
    result = serializers.SerializerMethodField()
    last_round = serializers.BooleanField(source="view.last_round")
    turn_seconds = serializers.IntegerField(source="game.terms.turn_seconds")
    on_timeout = serializers.CharField(source="game.terms.on_timeout")
    deal_hash = serializers.CharField(source="game.deal_hash")
    salt = serializers.CharField(allow_null=True)
    custom_deal = serializers.BooleanField(source="game.custom_deal")
    page = serializers.SerializerMethodField()

    def get_bank(self, seen: Sight) -> dict[str, int]:
        return rules.by_colour(seen.view.bank)

    def get_market(self, seen: Sight) -> dict[str, list[int | None]]:
        rows = zip(rules.LEVELS, seen.view.market, strict=True)
        return {str(level): [card.id if card else None for card in row] for level, row in rows}

    def get_decks(self, seen: Sight) -> dict[str, int]:
        return dict(zip(map(str, rules.LEVELS), seen.view.deck_sizes, strict=True))

    def get_nobles(self, seen: Sight) -> list[str]:
        return [noble.id for noble in seen.view.nobles]

    def get_seats(self, seen: Sight) -> list[dict[str, Any]]:
        return [_seat(seat, hand) for seat, hand in zip(seen.seats, seen.view.hands, strict=True)]

    def get_result(self, seen: Sight) -> dict[str, Any] | None:
        if not (outcome := seen.view.outcome):
            return None
        return {**outcome.to_json(), "places": list(outcome.places)}

    def get_page(self, seen: Sight) -> str:
        return absolute(seen.game.get_absolute_url())


def _seat(seat: Seat, hand: rules.Hand) -> dict[str, Any]:
    return {
        "name": seat.name,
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
    }


class LogEntryOut(serializers.ModelSerializer[LogEntry]):
    class Meta:
        model = LogEntry
        fields = ["turn", "seat", "move", "at", "via"]
