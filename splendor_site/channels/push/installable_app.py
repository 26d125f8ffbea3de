"""What a browser needs to install the site as an app."""

from pathlib import Path

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from games.views.access import player_of

WORKER = Path(__file__).with_name("worker.js")
PAPER, ACCENT = "#f6f1e7", "#0e5d52"


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    return _manifest("/", "/")


@require_safe
@never_cache
def players_manifest(request: HttpRequest, token: str) -> HttpResponse:
    """Describe an app that opens this player's games, to the holder of their link only.

    A browser updates an installed app from any manifest with the same id. So this id differs from
    the site's and from other players', and stays the same when the link is replaced.
    """
    app_id = f"/?player={player_of(token).pk}"
    response = _manifest(app_id, f"{reverse('turns', args=[token])}?app")
    response["X-Robots-Tag"] = "noindex"
    return response


def _manifest(app_id: str, start_url: str) -> HttpResponse:
    icons = [
        {
            "src": static(f"app/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": app_id,
        "name": "Splendor Post",
        "short_name": "Splendor",
        "description": _("Play Splendor with your friends and your club, a minute a day."),
        "lang": get_language(),
        "start_url": start_url,
        "scope": "/",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": ACCENT,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """Serve the service worker from the root, since it controls only the paths below its own."""
    return HttpResponse(WORKER.read_bytes(), content_type="text/javascript; charset=utf-8")
