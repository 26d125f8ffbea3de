"""The routes under /entries/."""

from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.fields import validated
from tournaments import access
from tournaments.api.base import Routes
from tournaments.api.bodies import NewRung
from tournaments.api.representations import AddressedEntryOut
from tournaments.services import entries, ladders


class EntryViewSet(Routes):
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, pk: str) -> Response:
        entry = access.entry_to_withdraw(self.caller, pk)
        return Response(AddressedEntryOut(entries.withdraw(entry, by=self.caller)).data)

    @action(detail=True, methods=["post"], url_path="invite-again")
    def invite_again(self, request: Request, pk: str) -> Response:
        entry = access.entry_to_run(self.caller, pk)
        return Response(AddressedEntryOut(entries.invite_again(entry, by=self.caller)).data)

    @action(detail=True, methods=["post"])
    def move(self, request: Request, pk: str) -> Response:
        entry = access.entry_to_run(self.caller, pk)
        ladders.move(entry, by=self.caller, **validated(NewRung, request))
        return Response(AddressedEntryOut(entry).data)
