"""The pages for reporting a game that was played elsewhere, and for answering a report."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from splendor_site.accounts.models import User
from splendor_site.core.errors import NothingDone
from splendor_site.core.web.current_user import signed_in
from splendor_site.core.web.error_messages import refusals_as_messages, refusals_into
from splendor_site.core.web.requests import linked_or_404, posted
from tournaments import access
from tournaments.models import Report, ReportLine
from tournaments.selectors import leagues
from tournaments.selectors import reports as selectors
from tournaments.services.results import reports
from tournaments.views.forms.club import AnswerReportForm, ReportForm
from tournaments.views.season_base import show


@login_required
def new_report(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament_to_see(user := signed_in(request), pk)
    own = leagues.entry_of(user, tournament)
    seats = 2 if tournament.system.takes_challenges else 4
    form = ReportForm(posted(request), leagues.playing(tournament), own, seats=seats)
    if form.is_valid():
        with refusals_into(form):
            try:
                return redirect(reports.report(tournament, user, **form.given))
            except NothingDone as nothing:
                messages.warning(request, str(nothing))
                return redirect(tournament)
    return show(request, "new_report", tournament, form=form)


@never_cache
@login_required
def report(request: HttpRequest, pk: int) -> HttpResponse:
    found = access.report_to_see(user := signed_in(request), pk)
    return _page(request, found, selectors.lines_of(user).filter(report=found).first(), user)


@never_cache
@csrf_exempt  # The secret token in the URL protects it.
def answer_by_link(request: HttpRequest, token: str) -> HttpResponse:
    if not (line := linked_or_404(ReportLine, token)).email:
        raise Http404
    return _page(request, selectors.reports().get(pk=line.report_id), line, None)


def _page(
    request: HttpRequest, found: Report, line: ReportLine | None, user: User | None
) -> HttpResponse:
    """Show or answer a report. `user` is None if the page was opened by an emailed link."""
    form = AnswerReportForm(posted(request))
    organizer = user if leagues.organizes(user, found.tournament.league) else None
    if form.is_valid():
        with refusals_as_messages(request):
            reason = form.cleaned_data["reason"]
            match request.POST.get("do", "confirm"):
                case "confirm" if line:
                    reports.confirm(line)
                    messages.success(request, _("Result confirmed. The game now counts."))
                case "dispute" if line:
                    reports.dispute(line, reason)
                    said = _(
                        "You have disputed the result. We will email you when an organizer decides."
                    )
                    messages.success(request, said)
                case "withdraw" if user:
                    reports.withdraw(found, by=user)
                    messages.success(request, _("Report cancelled."))
                case "count" | "reject" as word if organizer:
                    reports.rule(found, by=organizer, counts=word == "count", reason=reason)
                    said = _("Result accepted.") if word == "count" else _("Result rejected.")
                    messages.success(request, said)
                case "confirm" | "dispute" | "withdraw" | "count" | "reject":
                    raise PermissionDenied
                case _:
                    raise BadRequest
        return redirect(request.path)
    is_own = bool(line and line.entry_id == found.by_id)
    context = {
        "form": form,
        "report": found,
        "overtaken": "" if found.is_settled else selectors.why_cannot_count(found),
        "is_asked": line and not is_own,
        "is_own": user and is_own,
        "organizing": organizer,
        "by_link": user is None,
    }
    return render(request, "tournaments/report.html", context)
