"""On sign-out, remove every subscription of that browser, since it may be a shared one.

The browser is identified by its push endpoint, which the sign-out form's script sends. A cookie
that outlives the session holds it too, since the form can be sent before the script has run.
"""

from datetime import timedelta
from urllib.parse import quote, unquote

from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from splendor_site.channels.push.models import Device

COOKIE_PREFIX = "push_"
COOKIE_AGE = timedelta(days=400)  # The longest that browsers allow.


def remember(response: HttpResponse, device: Device) -> None:
    """Store the device's endpoint in a cookie that only the sign-out page receives."""
    response.set_cookie(
        f"{COOKIE_PREFIX}{device.digest[:8]}",
        quote(device.endpoint, safe=""),
        max_age=COOKIE_AGE,
        path=reverse("accounts:sign-out"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


@receiver(user_logged_out)
def forget(request: HttpRequest, **_: object) -> None:
    cookies = (value for name, value in request.COOKIES.items() if name.startswith(COOKIE_PREFIX))
    endpoints = [*map(unquote, cookies), *request.POST.getlist("push_endpoint")]
    # PostgreSQL refuses a NUL in a query.
    Device.objects.filter(endpoint__in=[each for each in endpoints if "\0" not in each]).delete()
