"""The routes under /me/."""

from django.db.models import QuerySet
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from games import selectors
from games.accounts.web import signed_in
from games.api.games import games_out
from games.models import Game


class MyTurns(GenericAPIView[Game]):
    ordering: tuple[str, ...] = ("deadline", "pk")

    def get_queryset(self) -> QuerySet[Game]:
        return selectors.turns_of(signed_in(self.request))

    def get(self, request: Request) -> Response:
        page = self.paginate_queryset(self.get_queryset())
        return self.get_paginated_response(games_out(page, request))


class MyInvitations(MyTurns):
    """The games that wait for the caller to accept or decline."""

    ordering = ("pk",)

    def get_queryset(self) -> QuerySet[Game]:
        invitations = selectors.invitations_of(signed_in(self.request))
        return selectors.games().filter(seats__invitation__in=invitations).distinct()
