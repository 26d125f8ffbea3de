"""Recording the outcome of a form, and giving it again when the same form is resubmitted."""

import hashlib
import json
from datetime import timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import rotate_token
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from splendor_site.core.idempotency.models import Receipt

DOUBLE_TAP = timedelta(seconds=30)  # A later repeat comes from going back to an old page.


class FormOutcome(NamedTuple):
    """What is stored of a form. Its fields and any page are not, since they may hold secrets."""

    location: str  # Empty if the response was a page.
    messages: list[tuple[int, str]]  # Levels and texts.
    session_key: str  # Empty unless the form began a session.
    browser: str  # A hash of the CSRF cookie.


def record(request: HttpRequest, response: HttpResponse, earlier_messages: int) -> str:
    """Return the outcome as JSON. `earlier_messages` were pending before the view ran."""
    session, location = request.session, response.get("Location", "")
    if session.modified and not session.is_empty():
        session.save()  # Its middleware would save it too late for a duplicate that is waiting.
    is_new = session.session_key != request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    outcome = FormOutcome(
        location=location,
        messages=pending_messages(request)[earlier_messages:] if location else [],
        session_key=(is_new and session.session_key) or "",
        browser=_browser(request),
    )
    return json.dumps(outcome._asdict())


def replay(request: HttpRequest, receipt: Receipt) -> HttpResponse:
    """Answer a repeated form.

    After a double tap the browser drops the first response with its cookies, so this one repeats
    its redirect, its messages and its new session.
    """
    first = FormOutcome(**json.loads(receipt.body))
    if not first.location:
        return render(request, "sent_before.html")
    if timezone.now() - receipt.at > DOUBLE_TAP:
        notice = _(
            "This form was already sent, so nothing more was done. To do it again, reload the page "
            "first."
        )
        messages.warning(request, notice)
        return HttpResponseRedirect(first.location)
    if first.session_key and first.browser and first.browser == _browser(request):
        _join_session(request, first.session_key)
    pending = pending_messages(request)
    for level, text in first.messages:
        if (level, text) not in pending:
            messages.add_message(request, level, text)
    return HttpResponseRedirect(first.location)


def pending_messages(request: HttpRequest) -> list[tuple[int, str]]:
    """Return the level and text of each message that waits to be shown, and leave it waiting."""
    storage: Any = messages.get_messages(request)
    pending = []
    for each in storage:
        each.message = str(each.message)  # Django cannot store a lazy one once it has been read.
        pending.append((each.level, each.message))
    storage.used = False
    return pending


def _join_session(request: HttpRequest, key: str) -> None:
    session = type(request.session)(key)
    if session.keys():  # It is empty if the user has signed out since.
        request.session, session.modified = session, True
        if auth.SESSION_KEY in session:
            rotate_token(request)


def _browser(request: HttpRequest) -> str:
    """Identify the browser by its CSRF cookie, which another site cannot choose, unlike fields."""
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest() if cookie else ""
