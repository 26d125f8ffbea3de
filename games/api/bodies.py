"""What the game routes accept."""

from typing import Any

from rest_framework import serializers

from games import rules
from games.api.fields import Address, Body, ClockBody, Text
from games.services.lobby import MAX_PLAYERS, MIN_PLAYERS


class NewGame(ClockBody):
    staff_fields = ("start", "deal")

    players = serializers.ListField(child=Address(), min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)
    start = serializers.BooleanField(default=False)
    deal = serializers.DictField(default=None, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["deal"] is not None:
            try:
                attrs["deal"] = rules.Deal.from_json(attrs["deal"], len(attrs["players"]))
            except rules.InvalidDeal as error:
                raise serializers.ValidationError({"deal": str(error)}) from error
        return attrs


class NewMove(Body):
    turn = serializers.IntegerField()
    move = Text(allow_blank=True)
