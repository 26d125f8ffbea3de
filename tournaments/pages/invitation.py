"""The page that an invitation's link opens. It signs nobody in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from games.accounts.forms import AnswerForm
from games.accounts.models import Invitation
from games.accounts.pages import closed
from games.accounts.web import linked_or_404, posted, refusals_into, viewer
from tournaments.models import Entry
from tournaments.selectors import leagues
from tournaments.services import entries


@never_cache
@csrf_exempt  # The link is itself the secret, and mail apps' browsers often keep no cookies.
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    invited = linked_or_404(Invitation, token)
    entry = get_object_or_404(leagues.entries(), invitation=invited)
    if entry.is_active:
        return _welcome(request, entry)
    if not invited.is_open:
        return closed(request, invited)
    form = AnswerForm(posted(request), invitation=invited)
    if form.is_valid():
        with refusals_into(form):
            if form.accepts:
                entries.accept(entry, form.profile)
            else:
                entries.decline(entry)
            return redirect(request.path)
    context = {"form": form, "invitation": invited, "tournament": entry.tournament}
    return render(request, "tournaments/invitation.html", context)


def _welcome(request: HttpRequest, entry: Entry) -> HttpResponse:
    if entry.player and entry.player == viewer(request):
        return redirect(entry.tournament)
    context = {"entry": entry, "tournament": entry.tournament}
    return render(request, "tournaments/welcome.html", context)
