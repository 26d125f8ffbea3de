"""The pace table, and the page on which an organizer reminds a player."""

from functools import partial

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from splendor_site.core.audiences import hint
from splendor_site.core.errors import Refusal
from splendor_site.core.text import one_line
from splendor_site.core.web.current_user import signed_in
from splendor_site.core.web.form_page import act
from splendor_site.core.web.paging import paged
from tournaments import access
from tournaments.models import MAX_REASON, Member
from tournaments.selectors import attention, pace_table
from tournaments.services.people import reminders
from tournaments.views.season_base import show


class ReminderForm(forms.Form):
    note = forms.CharField(
        label=gettext_lazy("Your note (optional)"),
        max_length=MAX_REASON,
        required=False,
        help_text=hint(Member, "reminder_note"),
        widget=forms.Textarea(attrs={"rows": 3}),
    )

    def clean_note(self) -> str:
        return one_line(self.cleaned_data["note"])


@login_required
def pace(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament_to_run(signed_in(request), pk)
    page = paged(request, pace_table.rows(tournament))
    unreachable = attention.unreachable([row.entry for row in page])
    return show(request, "pace", tournament, page=page, unreachable=unreachable)


@login_required
def remind(request: HttpRequest, pk: int) -> HttpResponse:
    entry = access.entry_to_run(user := signed_in(request), pk)
    name, back = entry.name or entry.email, reverse("tournaments:pace", args=[entry.tournament_id])
    if request.method != "POST":  # A refused POST keeps the note on its form.
        try:
            reminders.recipient(entry)
        except Refusal as refusal:
            messages.warning(request, str(refusal))
            return redirect(back)
    return act(
        request,
        ReminderForm,
        partial(reminders.remind, entry, by=user),
        title=_("Remind %s") % name,
        intro=_(
            "They get one email with your note and their waiting games. You can remind a player "
            "once a day."
        ),
        submit=_("Send reminder"),
        done=_("Reminder sent to %s.") % name,
        back=back,
    )
