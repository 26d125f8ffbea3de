"""The page on which a player reports a concern about a league's game to its organizers."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from games import hooks
from games.views.access import Visit, visited
from games.views.forms import LinesField
from splendor_site.core.audiences import HINTS, Audience
from splendor_site.core.web.error_messages import refusals_into
from splendor_site.core.web.requests import posted

INTRO = _(
    "Tell the organizers if you think that someone is not playing fair. They see your name. "
    "The other players are not told, unless they are organizers too."
)
SENT = _("Sent to the organizers.")


class ConcernForm(forms.Form):
    text = LinesField(
        label=_("What did you notice?"),
        help_text=HINTS[Audience.ORGANIZERS],
        max_length=hooks.LONGEST_CONCERN,
        widget=forms.Textarea(attrs={"rows": 5}),
    )


@visited
def concern(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat, form = visit.seat, ConcernForm(posted(request))
    if not visit.game.terms.of_tournament:
        raise Http404
    if form.is_valid():
        with refusals_into(form):
            hooks.league().report_concern(seat, form.cleaned_data["text"])
            messages.success(request, SENT)
            return visit.back()
    return render(request, "games/concern.html", {"visit": visit, "form": form, "intro": INTRO})
