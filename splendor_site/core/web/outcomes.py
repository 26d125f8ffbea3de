"""Keeping what came of a form, and giving that to the same form sent again."""

import hashlib
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.messages.storage.base import Message
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import rotate_token
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from splendor_site.core.rows import save
from splendor_site.core.web.models import SentForm

DOUBLE_TAP = timedelta(seconds=30)  # Any later, and someone has gone back to an old page.


def keep(sent: SentForm, request: HttpRequest, response: HttpResponse) -> None:
    session, storage = request.session, _storage(request)
    if session.modified and not session.is_empty():
        session.save()  # Its middleware would do so too late for a copy that is waiting.
    is_new = session.session_key != request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    save(
        sent,
        at=timezone.now(),
        location=response.get("Location", ""),
        messages=[[each.level, str(each.message)] for each in storage._queued_messages],
        session_key=(is_new and session.session_key) or "",
        browser=_browser(request),
    )


def repeat(sent: SentForm, request: HttpRequest) -> HttpResponse:
    """A browser drops the first answer with its cookies, so this one must do all that did."""
    if not sent.location:  # The page may have shown a secret, so it was not kept.
        return render(request, "sent_before.html")
    if timezone.now() - sent.at > DOUBLE_TAP:
        notice = _(
            "That form had already been sent, so nothing more was done. "
            "To do the same again, reload its page first."
        )
        messages.warning(request, notice)
        return HttpResponseRedirect(sent.location)
    if sent.session_key and sent.browser and sent.browser == _browser(request):
        _join_session(request, sent.session_key)
    for level, text in sent.messages:
        if Message(level, text) not in _storage(request):
            messages.add_message(request, level, text)
    return HttpResponseRedirect(sent.location)


def _join_session(request: HttpRequest, key: str) -> None:
    session = type(request.session)(key)
    if session.keys():  # Or it has been signed out of since.
        request.session, session.modified = session, True
        if auth.SESSION_KEY in session:
            rotate_token(request)


def _browser(request: HttpRequest) -> str:
    """Another site can make a browser send any fields, but cannot choose this cookie."""
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest() if cookie else ""


def _storage(request: HttpRequest) -> Any:
    """Django offers no way to read the messages that does not use them up."""
    return messages.get_messages(request)
