"""A form that is sent twice acts once. No view or template has a part in that."""

from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import TypeVar

from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.urls import Resolver404, resolve

from splendor_site.core.web import outcomes, stamps
from splendor_site.core.web.models import SentForm
from splendor_site.core.web.writes import Writes

Respond = Callable[[HttpRequest], HttpResponse]
V = TypeVar("V", bound=Callable[..., HttpResponse])

FOR_PROGRAMS = ("/api/", "/anymail/")  # They read a request's body themselves.


def changes_nothing(view: V) -> V:
    """For a slow view that only reads, so that it does not hold SQLite's write lock."""
    view.changes_nothing = True  # type: ignore[attr-defined]
    return view


def once_middleware(get_response: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(FOR_PROGRAMS):
            return get_response(request)
        response = _once(request, get_response) if _is_stamped(request) else get_response(request)
        stamps.stamp(response)
        return response

    return middleware


def _is_stamped(request: HttpRequest) -> bool:
    with suppress(Resolver404, UnreadablePostError):
        return (
            request.method == "POST"
            and not hasattr(resolve(request.path_info).func, "changes_nothing")
            and bool(request.POST.get(stamps.FIELD))
        )
    return False


def _once(request: HttpRequest, get_response: Respond) -> HttpResponse:
    """The row commits with the work, so a request that crashes or is killed leaves neither."""
    digest, writes = stamps.digest_of(request), Writes()
    with transaction.atomic():
        # A copy that is still running holds the unique index, so this waits for its outcome.
        sent, is_new = SentForm.objects.get_or_create(digest=digest)
        if is_new:
            with connection.execute_wrapper(writes):
                response = get_response(request)
            if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
                transaction.set_rollback(True)
            elif writes.any and response.status_code < HTTPStatus.BAD_REQUEST:
                outcomes.keep(sent, request, response)
            else:  # It was refused, and may be tried again.
                sent.delete()
            return response
    return outcomes.repeat(sent, request)
