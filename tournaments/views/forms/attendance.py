"""The form for ticking who is present."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from splendor_site.core.lists import Player
from splendor_site.core.web.fields import PeopleField
from tournaments.models import Entry
from tournaments.selectors.roll_call import Ticks


class IdsField(forms.Field):
    """Entry ids from several inputs of one name. Each may hold several, separated by spaces."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> frozenset[int]:
        return frozenset(map(int, re.findall(r"[0-9]{1,18}", " ".join(value or ()))))


class AttendanceForm(forms.Form):
    """It carries the ticks that its page was loaded with, so that a stale page is noticed."""

    after = forms.IntegerField()
    seen = IdsField(required=False)
    present = IdsField(required=False)
    cleared = forms.BooleanField(required=False)  # The organizer began by choosing None.
    walk_ins = PeopleField(label=_("Walk-ins: names, one per line"), guests=True, required=False)

    def __init__(self, data: Any, listed: Iterable[Entry]) -> None:
        super().__init__(data)
        self.names = {str(entry).casefold() for entry in listed}

    def clean_walk_ins(self) -> list[Player]:
        walk_ins: list[Player] = self.cleaned_data["walk_ins"]
        for one in walk_ins:
            if not one.email and str(one.name).casefold() in self.names:
                said = _("%s is already on the list. For another person, add an initial.")
                raise forms.ValidationError(said % one.name)
        return walk_ins

    @property
    def seen_ticks(self) -> Ticks:
        return Ticks(self.cleaned_data.get("after", -1), self.cleaned_data["seen"])

    def merged_with(self, stored: Ticks) -> frozenset[int]:
        """Return the stored ticks with this form's changes applied to them."""
        seen: frozenset[int] = self.cleaned_data["seen"]
        present: frozenset[int] = self.cleaned_data["present"]
        if self.cleaned_data["cleared"] and seen != stored.present:
            return stored.present | present  # Each of two organizers has ticked those they saw.
        return (stored.present - (seen - present)) | (present - seen)
