"""The pages for writing an announcement, and for writing to the organizers."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.presenting import words
from splendor_site.core.idempotency.forms import mark_acted
from splendor_site.core.web.current_user import client_of, public, signed_in, viewer
from splendor_site.core.web.error_messages import refusals_into
from splendor_site.core.web.form_page import act
from splendor_site.core.web.paging import paged
from splendor_site.core.web.requests import posted
from splendor_site.core.web.size_limit import takes_lists
from tournaments import access, markup
from tournaments.selectors import announcements as selectors
from tournaments.selectors import leagues
from tournaments.services.people import announcements, organizer_messages
from tournaments.views.forms.messages import (
    AnnouncementForm,
    OrganizerMessageForm,
    RecipientsForm,
)
from tournaments.views.leagues import show


@takes_lists
@login_required
def announce(request: HttpRequest, pk: int) -> HttpResponse:
    """Show the form with whom it reaches. Its buttons preview it, send a test, or send it."""
    league, button = access.league_to_run(user := signed_in(request), pk), request.POST.get("do")
    form = AnnouncementForm(posted(request), is_draft=button == "preview")
    if form.is_bound:
        recipients = RecipientsForm(request.POST, league)
    else:
        recipients = RecipientsForm.from_link(request.GET, league)
    group, skips = None, "skip_over_limit" in request.POST
    if recipients.is_valid():
        with refusals_into(recipients):
            group = selectors.group(league, **recipients.chosen)
    if form.is_valid() and button != "preview":
        with refusals_into(form):
            if button == "test":
                announcements.send_test(league, by=user, **form.cleaned_data)
                mark_acted(request)
                messages.success(request, _("Test sent to you. Nobody else has got it yet."))
            elif group:
                given = form.cleaned_data | recipients.chosen
                sent = announcements.announce(league, by=user, skip_over_limit=skips, **given)
                _say_who_got_it(request, sent.reach)
                return redirect(league)
    draft = form.cleaned_data if form.is_bound else {}
    context = {
        "league": league,
        "form": form,
        "recipients": recipients,
        "group": group,
        "reach": group and selectors.reach(group.addressees, user),
        "skips": skips,
        "subject": draft.get("subject"),
        "preview": markup.html(draft.get("text", "")),
    }
    return render(request, "leagues/announce.html", context)


def _say_who_got_it(request: HttpRequest, reach: selectors.Reach) -> None:
    if count := len(reach.emailed):
        said = ngettext("Sent to %d player.", "Sent to %d players.", count)
        messages.success(request, said % count)
    else:
        messages.warning(request, _("Posted. No emails were sent, because nobody can be reached."))
    if names := [who.name for who, _why in reach.left_out]:
        messages.warning(request, _("Not sent to %s.") % words.first_few(names))


@public
def write_to_organizers(request: HttpRequest, pk: int) -> HttpResponse:
    league = access.league_to_write_to(user := viewer(request), pk)
    intro = _("They get your message by email, and see your email address so that they can answer.")
    if user:
        intro = _("They get your message by email, with your name and your address, %s.")
        intro %= user.email
    can_visit = league.public or leagues.may_see_league(user, league)
    return act(
        request,
        partial(OrganizerMessageForm, is_signed_in=user is not None),
        partial(organizer_messages.write, league, by=user, client=client_of(request)),
        title=_("Write to the organizers of %s") % league,
        intro=intro,
        submit=_("Send"),
        done=_("Sent to the organizers. Any answer comes by email."),
        back=league if can_visit else reverse("home"),
    )


@login_required
def inbox(request: HttpRequest, pk: int) -> HttpResponse:
    league = access.league_to_run(signed_in(request), pk)
    received = league.messages.select_related("sender").order_by("-pk")
    return show(request, "messages", league, page=paged(request, received))
