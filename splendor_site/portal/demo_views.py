"""The one-click sign-in of `serve --demo`."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from splendor_site.accounts.models import User
from splendor_site.accounts.views import enter


@require_POST
def sign_in(request: HttpRequest, pk: int) -> HttpResponse:
    if not settings.DEMO:
        raise Http404
    return enter(request, get_object_or_404(User, pk=pk))
