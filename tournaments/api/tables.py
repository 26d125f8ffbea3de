"""The routes under /tables/."""

from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.fields import validated
from tournaments import access
from tournaments.api.base import Routes
from tournaments.api.bodies import NewResult
from tournaments.api.representations import TableOut
from tournaments.services import results


class TableViewSet(Routes):
    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(TableOut(access.table_to_see(self.caller, pk)).data)

    @action(detail=True, methods=["post"])
    def result(self, request: Request, pk: str) -> Response:
        table = access.table_to_run(self.caller, pk)
        body = validated(NewResult, request)
        table = results.enter(table, body["scores"], by=self.caller, reason=body["reason"])
        return Response(TableOut(table).data)
