"""The routes under /games/."""

import hashlib
import json
from http import HTTPStatus
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response, patch_cache_control, patch_vary_headers
from django.utils.http import quote_etag
from django.utils.translation import gettext as _
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from games import rules, selectors
from games.accounts.models import Invitation
from games.accounts.services import people
from games.accounts.web import signed_in, viewer
from games.api.bodies import NewGame, NewMove
from games.api.fields import validated
from games.api.representations import GameOut, LogEntryOut
from games.models import Game, Seat, Terms, Via
from games.refusals import Forbidden
from games.services import lobby, seats, turns


def games_out(games: list[Game] | None, request: Request) -> Any:
    user = viewer(request)
    sights = [selectors.sight(game, game.seat_of(user)) for game in games or []]
    return [GameOut(seen).data for seen in sights]


class GameViewSet(GenericViewSet[Game]):
    lookup_value_regex = "[0-9]{1,18}"
    ordering: tuple[str, ...] = ("-pk",)

    def get_queryset(self) -> QuerySet[Game]:
        return selectors.games_of(signed_in(self.request))

    def get_object(self) -> Game:
        game = get_object_or_404(selectors.games(), pk=self.kwargs["pk"])
        if not selectors.may_see(game, viewer(self.request)):
            raise Http404
        return game

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(self.get_queryset())
        return self.get_paginated_response(games_out(page, request))

    def create(self, request: Request) -> Response:
        body = validated(NewGame, request)
        host = signed_in(request)
        terms = Terms(**{name: body[name] for name in Terms.CLOCK if name in body})
        with transaction.atomic():
            if body["start"]:
                players = [people.account_for(email) for email in body["players"]]
                game = lobby.start(players, terms, deal=body["deal"], host=host)
            else:
                game = lobby.propose(host, body["players"], terms, deal=body["deal"])
        return self._answer(game, HTTPStatus.CREATED)

    def retrieve(self, request: Request, pk: str) -> HttpResponseBase:
        return with_etag(request, self._answer(self.get_object()))

    @action(detail=True, url_path="legal-moves")
    def legal_moves(self, request: Request, pk: str) -> Response:
        game = self.get_object()
        moves = selectors.legal_moves(selectors.sight(game, game.seat_of(viewer(request))))
        return Response({"turn": game.turn, "moves": [rules.write_move(move) for move in moves]})

    @action(detail=True, ordering=("sequence",))
    def moves(self, request: Request, pk: str) -> Response:
        log: QuerySet[Any] = self.get_object().log.all()
        return self.get_paginated_response(LogEntryOut(self.paginate_queryset(log), many=True).data)

    @moves.mapping.post
    def play(self, request: Request, pk: str) -> Response:
        seat = self._seat()
        body = validated(NewMove, request)
        played = turns.play(seat, body["turn"], body["move"], Via.API)
        status = HTTPStatus.OK if played.repeated else HTTPStatus.CREATED
        return self._answer(played.seat.game, status)

    @action(detail=True, methods=["post"])
    def accept(self, request: Request, pk: str) -> Response:
        lobby.accept(self._invitation())
        return self._answer(self.get_object())

    @action(detail=True, methods=["post"])
    def decline(self, request: Request, pk: str) -> Response:
        lobby.decline(self._invitation())
        return self._answer(self.get_object())

    @action(detail=True, methods=["post"])
    def resign(self, request: Request, pk: str) -> Response:
        lobby.resign(self._seat(), Via.API)
        return self._answer(self.get_object())

    @action(detail=True, methods=["post"], url_path="replace-link")
    def replace_link(self, request: Request, pk: str) -> Response:
        seat = self._seat()
        seats.replace_link(seat)
        return self._answer(seat.game)

    @action(detail=True)
    def record(self, request: Request, pk: str) -> Response:
        return Response(selectors.record(self.get_object()))

    def _answer(self, game: Game, status: int = HTTPStatus.OK) -> Response:
        return Response(games_out([game], self.request)[0], status=status)

    def _seat(self) -> Seat:
        if seat := self.get_object().seat_of(signed_in(self.request)):
            return seat
        raise Forbidden("no_seat", _("You have no seat in this game."))

    def _invitation(self) -> Invitation:
        if invitation := selectors.invitation_to(self.get_object(), signed_in(self.request)):
            return invitation
        raise Forbidden("not_invited", _("You have no invitation to this game."))


def with_etag(request: Request, response: Response) -> HttpResponseBase:
    """Tagged by content and viewer, so that a new name or deadline counts as a change too."""
    content = json.dumps([request.user.pk, response.data], default=str)
    response["ETag"] = quote_etag(hashlib.sha256(content.encode()).hexdigest()[:32])
    patch_cache_control(response, private=True, no_cache=True)
    patch_vary_headers(response, ["Authorization"])
    return get_conditional_response(request, response["ETag"], response=response) or response
