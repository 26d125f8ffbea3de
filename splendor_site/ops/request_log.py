"""The outermost middleware, which gives each request an id and logs it."""

import logging
import re
import time
import uuid
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from splendor_site.ops.logs import request_id

logger = logging.getLogger(__name__)

VALID_ID = re.compile(r"[\w.-]{8,64}", re.ASCII)


def request_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        given, start = request.META.get("HTTP_X_REQUEST_ID", ""), time.perf_counter()
        # Not reset afterwards: Django logs a server error once all middleware has returned.
        request_id.set(given if VALID_ID.fullmatch(given) else uuid.uuid4().hex[:16])
        if settings.SECURE_SSL_REDIRECT:  # Avoid a redirect loop if the proxy omits this header.
            request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        response = get_response(request)
        response["X-Request-ID"] = request_id.get()
        took = (time.perf_counter() - start) * 1000
        logger.info("%s %r %s in %.0f ms", request.method, request.path, response.status_code, took)
        return response

    return middleware
