"""The routes under /players/, /tokens/ and /bots/."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework.decorators import action
from rest_framework.request import Request

from games.api.serializers.outputs import GameOut
from games.models import Game, Via
from splendor_site.accounts.models import User
from splendor_site.accounts.services import api_tokens
from splendor_site.core.rest.endpoints import Routes, endpoint
from splendor_site.core.rest.scopes import Scope
from splendor_site.portal import account_deletion
from splendor_site.portal.api.serializers import CareerOut
from splendor_site.portal.player_results import Career


class PlayerViewSet(Routes):
    @endpoint(CareerOut, public=True)
    def retrieve(self, request: Request, pk: str) -> Career:
        """A player's ratings and record against each opponent, as far as the caller may see."""
        return self._career(pk)

    @action(detail=True, ordering=("-pk",))
    @endpoint(GameOut, many=True, public=True)
    def games(self, request: Request, pk: str) -> QuerySet[Game]:
        """A player's finished games that the caller may see."""
        return self._career(pk).games()

    def _career(self, pk: str) -> Career:
        if not (career := Career(get_object_or_404(User, pk=pk), self.viewer)).is_visible:
            raise Http404
        return career


class TokenViewSet(Routes):
    scope = Scope.ACCOUNT

    @endpoint(None)
    def destroy(self, request: Request, pk: str) -> None:
        """Revoke a token."""
        api_tokens.revoke(get_object_or_404(api_tokens.held_by(self.caller), pk=pk))


class BotViewSet(Routes):
    scope = Scope.ACCOUNT

    @endpoint(None)
    def destroy(self, request: Request, pk: str) -> None:
        """Delete a bot account."""
        account_deletion.delete(get_object_or_404(self.caller.bots, pk=pk), Via.API)
