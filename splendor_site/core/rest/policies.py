"""DRF's default permission, throttle and content negotiation classes."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import BasePermission
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from splendor_site.core import rate_limits
from splendor_site.core.rest.scopes import token_of
from splendor_site.core.web.current_user import client_of


class Declared(BasePermission):
    """Denies access to any handler that lacks the `endpoint` decorator."""

    def has_permission(self, request: Request, view: object) -> bool:
        handler = getattr(view, str(request.method).lower(), None)
        # The framework's own `options` answers 405, as a missing handler does.
        is_missing = handler is None or handler.__module__ == "rest_framework.views"
        return is_missing or hasattr(handler, "described")


class Throttle(BaseThrottle):
    """Limits the rate of requests for each token, or without one for each IP address."""

    def allow_request(self, request: Request, view: object) -> bool:
        if token := token_of(request):
            self.seconds = rate_limits.wait_for(f"token:{token.digest[:20]}", *settings.API_RATE)
        else:
            self.seconds = rate_limits.wait_for(
                f"visitor:{client_of(request)}", *settings.ANONYMOUS_RATE
            )
        return not self.seconds

    def wait(self) -> float:
        return self.seconds


class AlwaysJSON(DefaultContentNegotiation):
    """Ignores the `Accept` header."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> Any:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
