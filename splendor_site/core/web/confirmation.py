"""Showing a warning before a form acts, and acting once the user has confirmed it."""

from collections.abc import Callable

from django.http import HttpRequest

from splendor_site.core.errors import Unconfirmed

FIELD = "despite"  # `warning.html` puts the warning into the form under this name.


def confirm_then_run(request: HttpRequest, action: Callable[..., object]) -> str:
    """Call `action(sure=...)`. Return the warning that still needs confirming, or "" if it ran."""
    try:
        action(sure=False)
    except Unconfirmed as warning:
        if request.POST.get(FIELD) != str(warning):
            return str(warning)
        action(sure=True)
    return ""
