"""The mailbox page of a site that has no mail server."""

from csp.constants import NONE, SELF, UNSAFE_INLINE
from csp.decorators import csp
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin

from games.accounts.models import User
from games.accounts.web import viewer
from games.outbox.models import MailboxItem

MAIL_POLICY = {"default-src": [NONE], "style-src": [UNSAFE_INLINE], "frame-ancestors": [SELF]}


def may_read_mailbox(user: User | None) -> bool:
    # In the demo anyone can become staff with one click, so a check would only be in the way.
    return settings.MAILBOX_PAGE and (settings.DEMO or bool(user and user.is_staff))


@never_cache
def mailbox(request: HttpRequest) -> HttpResponse:
    if settings.MAILBOX_PAGE and not (settings.DEMO or viewer(request)):
        return redirect_to_login(request.path)
    _require_reader(request)
    items = MailboxItem.objects.defer("text", "html").order_by("-pk")
    page = Paginator(items, 50).get_page(request.GET.get("page"))
    return render(request, "home/mailbox.html", {"page": page})


@never_cache
def item(request: HttpRequest, pk: int) -> HttpResponse:
    _require_reader(request)
    mail = get_object_or_404(MailboxItem, pk=pk)
    return render(request, "home/mailbox_item.html", {"mail": mail})


@never_cache
@xframe_options_sameorigin
@csp(MAIL_POLICY)  # type: ignore[arg-type]  # Typed for views without arguments.
def html_part(request: HttpRequest, pk: int) -> HttpResponse:
    _require_reader(request)
    html = get_object_or_404(MailboxItem, pk=pk).html
    return HttpResponse(html.replace("<head>", '<head><base target="_top">', 1))


def _require_reader(request: HttpRequest) -> None:
    if not settings.MAILBOX_PAGE:
        raise Http404
    if not may_read_mailbox(viewer(request)):
        raise PermissionDenied
