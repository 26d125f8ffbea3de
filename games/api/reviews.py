"""The routes under /games/ for what comes after a game: its review, and playing on from a step."""

from http import HTTPStatus
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.serializers import BooleanField, CharField, FloatField, IntegerField, ListField

from games.api import representations as out
from games.api.moves import Plain
from games.api.seat import SeatRoutes
from games.models import Game, Review
from games.rest.fields import Body
from games.rest.routes import answers
from games.services import playing_on, reviews
from games.web.visitors import client_of


class PlayOn(Body):
    step = IntegerField(min_value=0, help_text="How many entries of the log to keep.")


class JudgedTurnOut(Plain):
    step = IntegerField(help_text="How many entries of the log came before this one.")
    seat = IntegerField()
    better = CharField(allow_null=True, help_text="The best move, unless it was played.")
    best = FloatField(help_text="The seat's chances with the best move, as far as it could see.")
    played = FloatField(help_text="Its chances with the move that it played.")
    missed_win = BooleanField()
    helped = IntegerField(allow_null=True, help_text="The seat whose chances gained most by it.")
    gift = FloatField(help_text="How much they gained.")


class FindingsOut(Plain):
    chances = ListField(child=ListField(child=FloatField()), help_text="By step and seat.")
    luck = ListField(
        child=ListField(child=FloatField()),
        help_text="By entry and seat: what the card that it drew did to the chances.",
    )
    verdicts = JudgedTurnOut(many=True)
    turning_points = JudgedTurnOut(many=True, help_text="The three that mattered most.")


class ReviewOut(Plain):
    state = serializers.ChoiceField(Review.Status.values)
    accuracy = ListField(child=FloatField(allow_null=True), help_text="By seat, in percent.")
    findings = FindingsOut(allow_null=True, help_text="Once it is ready.")

    def to_representation(self, instance: Review) -> dict[str, Any]:
        findings = instance.findings if instance.is_ready else None
        facts = {"state": instance.status, "accuracy": instance.accuracy, "findings": findings}
        return super().to_representation(facts)


class ReviewRoutes(SeatRoutes):
    @action(detail=True)
    @answers(ReviewOut, public=True)
    def review(self, request: Request, pk: str) -> Review:
        """The review of a finished game. 404 until one of its players has asked for it."""
        return get_object_or_404(Review, game=self.game(pk))

    @review.mapping.post
    @answers(ReviewOut, status=HTTPStatus.ACCEPTED)
    def ask_for_review(self, request: Request, pk: str) -> Review:
        """Ask for the review, which is made once. 409 until the game is over."""
        return reviews.ask(self.seat(pk))

    @action(detail=True, methods=["post"], url_path="play-on")
    @answers(out.GameOut, to=PlayOn, status=HTTPStatus.CREATED)
    def play_on(self, request: Request, pk: str) -> Game:
        """Play on against the master from a step of a finished game.

        It is a practice game, in which the cards that the caller had not seen are shuffled again.
        """
        seat = self.seat(pk)
        return playing_on.start(seat, client=client_of(request), by_token=True, **self.given()).game
