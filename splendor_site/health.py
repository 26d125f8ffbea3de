from collections.abc import Callable

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse

from games.models import Game


def health_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Answers /health/ ahead of the host check, since probes call a machine by any name."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return health() if request.path == "/health/" else get_response(request)

    return middleware


def health() -> HttpResponse:
    """200 if a move could be taken, which needs the migrated database and nothing else."""
    try:
        Game.objects.exists()
    except Error:
        return JsonResponse({"status": "down"}, status=503, headers={"Cache-Control": "no-store"})
    return JsonResponse({"status": "ok"}, headers={"Cache-Control": "no-store"})
