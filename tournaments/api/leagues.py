"""The routes under /leagues/."""

from http import HTTPStatus

from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.fields import validated
from tournaments import access
from tournaments.api.base import Routes
from tournaments.api.bodies import LadderSettings, NewLeague, Shape
from tournaments.api.representations import LeagueOut, TournamentOut
from tournaments.selectors.leagues import leagues_of, tournaments
from tournaments.services import ladders, leagues


class LeagueViewSet(Routes):
    def list(self, request: Request) -> Response:
        return self.listed(leagues_of(self.caller).prefetch_related(None), LeagueOut)

    def create(self, request: Request) -> Response:
        league = leagues.create(self.caller, validated(NewLeague, request)["name"])
        return Response(LeagueOut(league).data, status=HTTPStatus.CREATED)

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(LeagueOut(access.league_to_see(self.caller, pk)).data)

    @action(detail=True)
    def tournaments(self, request: Request, pk: str) -> Response:
        league = access.league_to_see(self.caller, pk)
        return self.listed(tournaments().filter(league=league), TournamentOut)

    @tournaments.mapping.post
    def create_tournament(self, request: Request, pk: str) -> Response:
        league = access.league_to_run(self.caller, pk)
        validated(Shape, request)
        tournament = ladders.create(league, by=self.caller, **validated(LadderSettings, request))
        return Response(TournamentOut(tournament).data, status=HTTPStatus.CREATED)
