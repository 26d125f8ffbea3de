"""Warning before a form acts, and going ahead once that very warning has been shown."""

from collections.abc import Callable

from django.http import HttpRequest

from splendor_site.core.errors import Unconfirmed

FIELD = "despite"  # `warning.html` puts the warning into the form under this name.


def confirm_then_run(request: HttpRequest, action: Callable[..., object]) -> str:
    """Call `action(sure=...)`. Returns the warning to show, if that has kept it from acting."""
    try:
        action(sure=False)
    except Unconfirmed as warning:
        if request.POST.get(FIELD) != str(warning):
            return str(warning)
        action(sure=True)
    return ""
