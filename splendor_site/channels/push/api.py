"""The routes under /me/push/."""

from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from splendor_site.channels.push import devices, keys
from splendor_site.channels.push.models import Device
from splendor_site.core.rest.endpoints import Routes, endpoint
from splendor_site.core.rest.fields import Body, Text
from splendor_site.core.rest.scopes import Scope


class SubscriptionKeys(Body):
    p256dh = Text(max_length=100)
    auth = Text(max_length=30)


class NewSubscription(Body):
    endpoint = Text(max_length=2000)
    keys = SubscriptionKeys()


class SubscriptionOut(serializers.ModelSerializer[Device]):
    game = serializers.IntegerField(
        source="seat.game_id", allow_null=True, help_text="If it is for that game alone."
    )

    class Meta:
        model = Device
        fields = ["id", "endpoint", "game", "created_at", "reached_at", "failing_since", "error"]


class PushKeyOut(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="The `applicationServerKey`, in base64url.")


class PushViewSet(Routes):
    scope = Scope.ACCOUNT

    @endpoint(SubscriptionOut, many=True, scope=Scope.ACCOUNT)
    def list(self, request: Request) -> QuerySet[Device]:
        """The caller's push subscriptions."""
        return devices.shown_to(devices.Owner(self.caller))

    @endpoint(SubscriptionOut, to=NewSubscription, status=HTTPStatus.CREATED)
    def create(self, request: Request) -> Device:
        """Have the caller's turns pushed to a browser.

        An endpoint that is known is renewed. Beyond ten, the oldest is dropped.
        """
        return devices.add(devices.Owner(self.caller), **self.given())

    @endpoint(None)
    def destroy(self, request: Request, pk: str) -> None:
        """Remove a push subscription."""
        get_object_or_404(self.caller.devices, pk=pk).delete()

    @action(detail=False)
    @endpoint(PushKeyOut)
    def key(self, request: Request) -> object:
        """The site's public VAPID key, which a browser needs to subscribe."""
        return {"key": keys.public()}
