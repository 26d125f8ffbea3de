"""The pages that only a league's organizers can open."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from games.accounts.web import posted, refusals_as_messages, refusals_into, signed_in
from games.models import Via
from tournaments import access
from tournaments.pages.forms import InviteForm, LadderForm, LimitsForm, MoveForm, ResultForm
from tournaments.selectors import leagues
from tournaments.services import entries, ladders, results


@login_required
def organize(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    tournament = access.tournament_to_run(user, pk)
    form = InviteForm(posted(request))
    if form.is_valid():
        with refusals_into(form):
            count = len(entries.enter(tournament, form.cleaned_data["emails"], by=user))
            done = ngettext("%d address is on the list.", "%d addresses are on the list.", count)
            messages.success(request, done % count)
            return redirect(request.path)
    here = leagues.entries().filter(tournament=tournament).select_related("standing")
    everyone = here.order_by("standing__rank", "seed")
    context = {
        "tournament": tournament,
        "form": form,
        "players": [entry for entry in everyone if entry.is_active],
        "awaited": [entry for entry in everyone if entry.awaits_answer],
        "absent": [entry for entry in everyone if not (entry.is_active or entry.awaits_answer)],
    }
    return render(request, "tournaments/organize.html", context)


@require_POST
@login_required
def start(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    tournament = access.tournament_to_run(user, pk)
    with refusals_as_messages(request):
        ladders.start(tournament, by=user)
        messages.success(request, _("The ladder is open, and its players are told by mail."))
    return redirect(tournament)


@login_required
def settings(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    tournament = access.tournament_to_run(user, pk)
    form = LadderForm(posted(request), tournament=tournament)
    limits = LimitsForm(posted(request), initial=tournament.ladder.limits._asdict())
    if form.is_valid() and limits.is_valid():
        ladders.configure(tournament, by=user, **form.cleaned_data, **limits.cleaned_data)
        messages.success(request, _("The settings are saved."))
        return redirect("tournaments:organize", pk)
    context = {"tournament": tournament, "form": form, "limits": limits}
    return render(request, "tournaments/settings.html", context)


@require_POST
@login_required
def invite_again(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    entry = entries.invite_again(access.entry_to_run(user, pk), by=user)
    return redirect("tournaments:organize", entry.tournament_id)


@login_required
def move(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    entry = access.entry_to_run(user, pk)
    form = MoveForm(posted(request))
    if form.is_valid():
        with refusals_into(form):
            ladders.move(entry, by=user, **form.cleaned_data)
            return redirect(entry.tournament)
    context = {"form": form, "entry": entry, "tournament": entry.tournament}
    return render(request, "tournaments/move.html", context)


@login_required
def result(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    table = access.table_to_run(user, pk)
    form = ResultForm(posted(request), table=table)
    if form.is_valid():
        with refusals_into(form):
            reason = form.cleaned_data["reason"]
            results.enter(table, form.marks, by=user, reason=reason, via=Via.PAGE)
            messages.success(request, _("The result is saved."))
            return redirect(table.tournament)
    context = {"form": form, "table": table, "tournament": table.tournament}
    return render(request, "tournaments/result.html", context)
