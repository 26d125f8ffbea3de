"""The endpoints that an open board polls. Each answers at once, so none ties up a thread."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from games import selectors
from games.play import presence
from games.views.access import Visit, visited


def version(visit: Visit) -> str:
    company = presence.company(visit.game, visit.you)
    return selectors.version(visit.game) + "".join(f"+{seat.index}" for seat in company)


@visited
@require_safe
def pulse(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Return the page's current version. A header asks the page to renew its in-view lease."""
    response = HttpResponse(version(visit), content_type="text/plain")
    if visit.you and presence.is_wanted(visit.you):
        response["Say-In-View"] = "now"
    return response


@visited
@require_POST
def in_view(request: HttpRequest, visit: Visit) -> HttpResponse:
    (presence.leave if "gone" in request.POST else presence.arrive)(visit.seat)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)
