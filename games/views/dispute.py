"""Disputing the result of a season's game, from its board or its result email."""

from functools import partial

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import hooks
from games.views.access import Visit, visited
from splendor_site.core.audiences import HINTS, Audience
from splendor_site.core.text import one_line
from splendor_site.core.web.form_page import act

LONGEST_REASON = 500


class GameDisputeForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        help_text=HINTS[Audience.TABLE_AND_ORGANIZERS],
        max_length=LONGEST_REASON,
        widget=forms.Textarea(attrs={"rows": 2}),
    )

    def clean_reason(self) -> str:
        if not (reason := one_line(self.cleaned_data["reason"])):
            raise forms.ValidationError(_("Say what is wrong."))
        return reason


@visited
def dispute(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.finished.terms.of_tournament:
        raise Http404
    return act(
        request,
        GameDisputeForm,
        partial(hooks.league().dispute, visit.seat),
        title=_("Dispute this result"),
        intro=_("An organizer will decide, and we will email you the decision."),
        submit=_("Dispute result"),
        done=_("You have disputed the result. We will email you when an organizer decides."),
        back=visit.url(),
    )
