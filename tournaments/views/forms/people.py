"""The form for entering players in a season."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from splendor_site.core.lists import Player
from splendor_site.core.web.fields import PeopleField
from tournaments.views.forms.actions import NoteField


class EnterForm(forms.Form):
    emails = PeopleField(
        label=_("Email addresses"),
        help_text=_(
            "Paste them in seeding order, strongest first. Add your own if you want to play."
        ),
        required=False,
    )
    note = NoteField()

    def __init__(self, data: Any, *, in_person: bool) -> None:
        super().__init__(data)
        if in_person:
            del self.fields["note"]  # Nobody is invited.
            addresses: Any = self.fields["emails"]
            addresses.guests = True
            self.fields["names"] = PeopleField(
                label=_("Or names, one per line"), guests=True, required=False
            )

    @property
    def listed(self) -> list[Player]:
        return [*self.cleaned_data["emails"], *self.cleaned_data.get("names", ())]

    @property
    def invitation_note(self) -> str:
        return str(self.cleaned_data.get("note", ""))

    def clean(self) -> None:
        if not (self.errors or self.listed):
            raise forms.ValidationError(_("Enter at least one player."))
