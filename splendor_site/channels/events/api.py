"""The event feeds, and webhooks."""

import time
from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.models import Event
from splendor_site.channels.events import selectors, sequencing
from splendor_site.channels.events.long_polling import LONGEST_WAIT, lookout
from splendor_site.channels.events.serializers import EventOut
from splendor_site.channels.webhooks import services
from splendor_site.channels.webhooks.models import Delivery, Webhook
from splendor_site.core.links import absolute
from splendor_site.core.rest import scopes
from splendor_site.core.rest.endpoints import Routes, endpoint
from splendor_site.core.rest.fields import Body, Text
from splendor_site.core.rest.scopes import Scope
from tournaments import access
from tournaments.models import League
from tournaments.selectors.leagues import organizes

ASK_AGAIN_AFTER = 2

scopes.LEAGUE_OF |= {Event: "terms__of_league", Webhook: "league", Delivery: "webhook__league"}


class After(Body):
    after = serializers.IntegerField(
        min_value=0, max_value=2**53, default=0, help_text="A cursor, or an event's id."
    )
    limit = serializers.IntegerField(min_value=1, max_value=500, default=500)
    wait = serializers.IntegerField(
        min_value=0,
        default=0,
        help_text="Seconds to wait for an event, of which 25 count. Heed `Retry-After`.",
    )


class FeedOut(serializers.Serializer[Any]):
    results = EventOut(many=True)
    next = serializers.CharField(allow_null=True)
    cursor = serializers.IntegerField(help_text="To send as `after` next time.")


class NewWebhook(Body):
    url = Text(max_length=1000)
    format = serializers.ChoiceField(Webhook.Format.choices, default=Webhook.Format.JSON)


class WebhookOut(serializers.ModelSerializer[Webhook]):
    class Meta:
        model = Webhook
        fields = ["id", "league", "url", "format", "secret", "failing_since", "disabled_at"]


class DeliveryOut(serializers.ModelSerializer[Delivery]):
    type = serializers.CharField(source="__str__")

    class Meta:
        model = Delivery
        fields = ["id", "type", "state", "attempts", "status", "error", "created_at"]


def feed(view: Routes, events: QuerySet[Event], player: int | None = None) -> object:
    """With `wait`, an empty answer is held back. A `player` is woken only by their own events."""
    asked = view.asked()
    found, until = _read(view, events, asked), time.monotonic() + min(asked["wait"], LONGEST_WAIT)
    if found["results"] or not asked["wait"]:
        return found
    with lookout.bell(player) as bell:
        if bell is None:
            return Response(FeedOut(found).data, headers={"Retry-After": str(ASK_AGAIN_AFTER)})
        while not (found := _read(view, events, asked))["results"]:
            if (left := until - time.monotonic()) <= 0 or not bell.await_news(left):
                break
    return found


def _read(view: Routes, events: QuerySet[Event], asked: dict[str, Any]) -> dict[str, object]:
    last = sequencing.catch_up()
    due = scopes.narrowed(events, view.token).filter(
        position__gt=asked["after"], position__lte=last
    )
    found = list(due[: asked["limit"] + 1])
    page, has_more = found[: asked["limit"]], len(found) > asked["limit"]
    cursor = page[-1].position if has_more else max(last, asked["after"])
    following = replace_query_param(absolute(view.request.get_full_path()), "after", str(cursor))
    return {"results": page, "next": following if has_more else None, "cursor": cursor}


class MyFeeds(Routes):
    @action(detail=False)
    @endpoint(FeedOut, query=After)
    def events(self, request: Request) -> object:
        """What happened that concerns the caller, oldest first."""
        return feed(self, selectors.of_player(self.caller), self.caller.pk)

    @action(detail=False)
    @endpoint(WebhookOut, many=True, scope=Scope.ACCOUNT)
    def webhooks(self, request: Request) -> QuerySet[Webhook]:
        """The caller's own webhooks."""
        return self.caller.webhooks.filter(league=None)

    @webhooks.mapping.post
    @endpoint(WebhookOut, to=NewWebhook, status=HTTPStatus.CREATED, scope=Scope.ACCOUNT)
    def add_webhook(self, request: Request) -> Webhook:
        """Have the caller's events sent to an address."""
        return services.create(self.caller, **self.given())


class LeagueFeeds(Routes):
    model = League

    @action(detail=True)
    @endpoint(FeedOut, query=After)
    def events(self, request: Request, pk: str) -> object:
        """What happened in a league, oldest first."""
        league = access.league_to_see(self.caller, pk)
        return feed(self, selectors.of_league(league.pk, organizing=organizes(self.caller, league)))

    @action(detail=True)
    @endpoint(WebhookOut, many=True, scope=Scope.ORGANIZE)
    def webhooks(self, request: Request, pk: str) -> QuerySet[Webhook]:
        """A league's webhooks."""
        return access.league_to_run(self.caller, pk).webhooks.all()

    @webhooks.mapping.post
    @endpoint(WebhookOut, to=NewWebhook, status=HTTPStatus.CREATED)
    def add_webhook(self, request: Request, pk: str) -> Webhook:
        """Have a league's events sent to an address."""
        return services.create(
            self.caller, league=access.league_to_run(self.caller, pk), **self.given()
        )


class WebhookViewSet(Routes):
    model = Webhook

    @endpoint(None)
    def destroy(self, request: Request, pk: str) -> None:
        """Delete a webhook."""
        services.delete(self._webhook(pk), by=self.caller)

    @action(detail=True, methods=["post"])
    @endpoint(DeliveryOut, status=HTTPStatus.CREATED)
    def test(self, request: Request, pk: str) -> Delivery:
        """Send a test. It also switches on a webhook that was switched off."""
        return services.test(self._webhook(pk))

    @action(detail=True, ordering=("-pk",))
    @endpoint(DeliveryOut, many=True, scope=Scope.ORGANIZE)
    def deliveries(self, request: Request, pk: str) -> QuerySet[Delivery]:
        """The delivery log, the latest first."""
        return self._webhook(pk).deliveries.select_related("event")

    def _webhook(self, pk: str) -> Webhook:
        webhook = get_object_or_404(selectors.webhooks_run_by(self.caller), pk=pk)
        scopes.require(self.token, Scope.ORGANIZE if webhook.league_id else Scope.ACCOUNT)
        return webhook
