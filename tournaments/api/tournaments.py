"""The routes under /tournaments/."""

from http import HTTPStatus

from django.utils.translation import gettext as _
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.fields import validated
from games.refusals import Forbidden
from tournaments import access
from tournaments.api.base import Routes
from tournaments.api.bodies import LadderSettings, NewChallenge, NewEntries, Start
from tournaments.api.representations import (
    AddressedEntryOut,
    EntryOut,
    StandingOut,
    TableOut,
    TournamentOut,
)
from tournaments.models import Entry
from tournaments.selectors import leagues, tables
from tournaments.services import challenges, entries, ladders


class TournamentViewSet(Routes):
    @action(detail=False)
    def invitations(self, request: Request) -> Response:
        """The tournaments that wait for the caller to accept or decline."""
        asking = leagues.invitations_of(self.caller).values("entry__tournament")
        return self.listed(leagues.tournaments().filter(pk__in=asking), TournamentOut)

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(TournamentOut(access.tournament_to_see(self.caller, pk)).data)

    def partial_update(self, request: Request, pk: str) -> Response:
        tournament = access.tournament_to_run(self.caller, pk)
        body = LadderSettings(data=request.data, partial=True, context={"request": request})
        body.is_valid(raise_exception=True)
        tournament = ladders.configure(tournament, by=self.caller, **body.validated_data)
        return Response(TournamentOut(tournament).data)

    @action(detail=True, ordering=("seed",))
    def entries(self, request: Request, pk: str) -> Response:
        tournament = access.tournament_to_see(self.caller, pk)
        rows = leagues.entries().filter(tournament=tournament)
        if leagues.organizes(self.caller, tournament.league):
            return self.listed(rows, AddressedEntryOut)
        own = leagues.entry_of(self.caller, tournament)
        page = self.paginate_queryset(rows.exclude(member=None)) or []
        shown = [(AddressedEntryOut if entry == own else EntryOut)(entry).data for entry in page]
        return self.get_paginated_response(shown)

    @entries.mapping.post
    def enter(self, request: Request, pk: str) -> Response:
        tournament = access.tournament_to_run(self.caller, pk)
        entered = entries.enter(tournament, by=self.caller, **validated(NewEntries, request))
        answer = {"results": AddressedEntryOut(entered, many=True).data, "next": None}
        return Response(answer, status=HTTPStatus.CREATED)

    @action(detail=True, methods=["post"])
    def accept(self, request: Request, pk: str) -> Response:
        return Response(AddressedEntryOut(entries.accept(self._own_entry(pk))).data)

    @action(detail=True, methods=["post"])
    def decline(self, request: Request, pk: str) -> Response:
        return Response(AddressedEntryOut(entries.decline(self._own_entry(pk))).data)

    @action(detail=True, methods=["post"])
    def start(self, request: Request, pk: str) -> Response:
        tournament = access.tournament_to_run(self.caller, pk)
        validated(Start, request)
        return Response(TournamentOut(ladders.start(tournament, by=self.caller)).data)

    @action(detail=True, methods=["post"])
    def challenges(self, request: Request, pk: str) -> Response:
        tournament = access.tournament_to_see(self.caller, pk)
        defender = validated(NewChallenge, request)["defender"]
        table = challenges.challenge(tournament, self.caller, defender)
        return Response(TableOut(table).data, status=HTTPStatus.CREATED)

    @action(detail=True)
    def tables(self, request: Request, pk: str) -> Response:
        tournament = access.tournament_to_see(self.caller, pk)
        return self.listed(tables.tables().filter(tournament=tournament), TableOut)

    @action(detail=True, ordering=("rank", "entry_id"))
    def standings(self, request: Request, pk: str) -> Response:
        tournament = access.tournament_to_see(self.caller, pk)
        return self.listed(leagues.standings(tournament), StandingOut)

    def _own_entry(self, pk: str) -> Entry:
        # Looked for first, because declining hides the tournament and a retry must still work.
        tournament = leagues.tournaments().filter(pk=pk).first()
        if tournament and (entry := leagues.entry_of(self.caller, tournament)):
            return entry
        access.tournament_to_see(self.caller, pk)
        raise Forbidden("not_invited", _("You have no invitation to this tournament."))
