"""Middleware for the session cookie and the user's time zone."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.sessions import middleware as sessions
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from splendor_site.accounts.models import User
from splendor_site.accounts.services import people


class SessionMiddleware(sessions.SessionMiddleware):
    """Sets or deletes the session's cookie only if this request changed the session.

    Django deletes an expired cookie in any response. If that one answers a background request,
    such as for /sw.js, it can arrive after a sign-in and delete the new cookie.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if not request.session.modified:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


def note_browser_zone(request: HttpRequest, user: User) -> None:
    """Store the time zone that a script adds to every form.

    Only a POST counts, because email scanners open links but submit no forms.
    """
    if request.method == "POST" and request.content_type == "application/x-www-form-urlencoded":
        people.note_zone(user, request.POST.get("browser_zone", ""))


def time_zone_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Pages show times in the signed-in user's zone. The API has no session, and stays in UTC."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(request.user.zone if request.user.is_authenticated else None):
            response = get_response(request)
        if request.user.is_authenticated:  # They may have just signed in.
            note_browser_zone(request, request.user)
        return response

    return middleware
