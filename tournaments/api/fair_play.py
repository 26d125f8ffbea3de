"""The routes for a season's evidence and concerns."""

from django.db.models import QuerySet
from rest_framework.decorators import action
from rest_framework.request import Request

from splendor_site.core.rest.endpoints import Routes, endpoint
from splendor_site.core.rest.scopes import Scope
from tournaments import access
from tournaments.api.serializers.fair_play import ConcernOut, EvidenceOut
from tournaments.models import Concern
from tournaments.selectors.fair_play import Evidence, Row
from tournaments.services.people import concerns


class FairPlayRoutes(Routes):
    @action(detail=True, url_path="fair-play")
    @endpoint(EvidenceOut, many=True, scope=Scope.ORGANIZE)
    def fair_play(self, request: Request, pk: str) -> list[Row]:
        """The evidence about each player, from all the league's seasons. The most accurate first.

        It is no verdict. Strong players score high too, and we have no data on people to calibrate
        it with.
        """
        return Evidence(access.tournament_to_run(self.caller, pk)).rows()

    @action(detail=True, url_path="concerns", url_name="concerns")
    @endpoint(ConcernOut, many=True, scope=Scope.ORGANIZE)
    def reported_concerns(self, request: Request, pk: str) -> QuerySet[Concern]:
        """What players have reported to the organizers in private, oldest first."""
        return access.tournament_to_run(self.caller, pk).concerns.select_related("member__user")


class ConcernViewSet(Routes):
    model = Concern

    @action(detail=True, methods=["post"])
    @endpoint(ConcernOut)
    def close(self, request: Request, pk: str) -> Concern:
        """Mark a concern as dealt with. Nobody is told."""
        return concerns.close(access.concern_to_run(self.caller, pk))
