"""Who sent a request: their account and their IP address."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from rest_framework.request import Request

from splendor_site.core import rate_limits
from splendor_site.core.errors import TooMany
from splendor_site.core.links import is_private

if TYPE_CHECKING:
    from splendor_site.accounts.models import User

SIGN_INS = 60, 600  # At most 60 from one IP address in 600 seconds.


def viewer(request: HttpRequest | Request) -> User | None:
    """Return the signed-in user, or None."""
    return request.user if request.user.is_authenticated else None


def signed_in(request: HttpRequest | Request) -> User:
    """Return the signed-in user. Raises PermissionDenied if there is none."""
    if user := viewer(request):
        return user
    raise PermissionDenied


def client_of(request: HttpRequest | Request) -> str:
    """Return the client's IP address. Behind an https site's proxy, use X-Forwarded-For."""
    direct, forwarded = (
        str(request.META.get("REMOTE_ADDR", "")),
        request.headers.get("X-Forwarded-For"),
    )
    if (
        forwarded
        and settings.SITE_URL.startswith("https:")
        and is_private(f"//[{direct}]" if ":" in direct else f"//{direct}")
    ):
        return re.sub(r"[^\w.:]", "", forwarded.rpartition(",")[2])[:45]
    return direct


def limit_sign_ins(request: HttpRequest) -> None:
    """Count a sign-in request. Raises TooMany if this IP address has made too many."""
    if wait := rate_limits.wait_for(f"sign-in:{client_of(request)}", *SIGN_INS):
        raise TooMany(
            "throttled", _("Too many sign-in attempts. Try again in a few minutes."), wait
        )


def public(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorate a page that visitors may open. For them, a 404 becomes a redirect to sign in.

    So they cannot tell a private object from a missing one.
    """

    @never_cache
    @wraps(view)
    def serve(request: HttpRequest, pk: int) -> HttpResponse:
        try:
            return view(request, pk)
        except Http404:
            if viewer(request):
                raise
            return redirect_to_login(request.get_full_path())

    return serve
