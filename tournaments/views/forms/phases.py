"""The part of a season's settings that edits its phases. It needs no script."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tournaments.models.tournament import MAX_LARGER_FIELDS, MAX_PHASE_GAMES, MAX_PHASES
from tournaments.services.people.entries import MAX_AT_ONCE

StoredPhase = Mapping[str, Any]


class SizesField(forms.CharField):
    """A list of numbers of players, typed with spaces or commas between them."""

    def prepare_value(self, value: Any) -> Any:
        return " ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        parts = super().clean(value).replace(",", " ").split()
        if len(parts) > MAX_LARGER_FIELDS:
            raise forms.ValidationError(_("Enter at most %d numbers.") % MAX_LARGER_FIELDS)
        return list(map(forms.IntegerField(min_value=2, max_value=MAX_AT_ONCE).clean, parts))


class PhaseForm(forms.Form):
    games = forms.TypedChoiceField(label=_("Games each"), coerce=int, required=False)
    table_size = forms.TypedChoiceField(
        label=_("Per table"),
        choices=[("", _("As above")), (2, "2"), (3, "3"), (4, "4")],
        coerce=int,
        required=False,
    )
    advance = forms.IntegerField(
        label=_("Players who advance"), min_value=2, max_value=MAX_AT_ONCE, required=False
    )
    winners_advance = forms.BooleanField(
        label=_("Or: the winner of each table advances"), required=False
    )
    guaranteed_wins = forms.IntegerField(
        label=_("Wins that guarantee a place"),
        help_text=_("Whoever has so many wins advances, even if more players advance then."),
        min_value=1,
        max_value=MAX_PHASE_GAMES,
        required=False,
    )
    larger_fields = SizesField(
        label=_("Larger fields"),
        help_text=_("If more players advance, fill up to the next of these sizes, like 36 48 64."),
        required=False,
    )

    def __init__(
        self, data: QueryDict | None, number: int, stored: StoredPhase, *, has_started: bool
    ) -> None:
        super().__init__(data, prefix=f"phase{number}", initial=dict(stored))
        self.number, self.is_new = number, not stored
        none = _("Choose") if self.is_new else _("Remove phase")
        games: Any = self.fields["games"]
        games.choices = [("", none), *((n, n) for n in range(1, MAX_PHASE_GAMES + 1))]
        for name in ("games", "table_size"):
            self.fields[name].disabled = has_started

    def clean(self) -> None:
        if self.is_new and self.phase and "games" not in self.phase:
            self.add_error("games", _("Choose how many games this phase has."))

    @property
    def phase(self) -> dict[str, Any]:
        """Its valid values, in the form in which they are stored."""
        return {name: value for name, value in self.cleaned_data.items() if value}

    @property
    def has_guarantee(self) -> bool:
        return bool(self["guaranteed_wins"].value() or self["larger_fields"].value())


class PhasesEditor:
    """A form for each phase that can still change, and an empty one for each that can be added."""

    def __init__(
        self, data: QueryDict | None, stored: Sequence[StoredPhase], *, started: int = 0
    ) -> None:
        self.started, self.played = started, list(stored[: max(started - 1, 0)])
        padded = [*stored, *[{}] * (MAX_PHASES - len(stored))]
        self.forms = [
            PhaseForm(data, number, each, has_started=number == started)
            for number, each in enumerate(padded, 1)
            if number >= started
        ]

    def is_valid(self) -> bool:
        return all(form.is_valid() for form in self.forms)

    @property
    def phases(self) -> list[StoredPhase]:
        return [*self.played, *(form.phase for form in self.forms if "games" in form.phase)]

    @property
    def in_use(self) -> list[PhaseForm]:
        """The forms up to the last that is stored or filled in."""
        used = [at for at, f in enumerate(self.forms, 1) if not f.is_new or _is_filled_in(f)]
        return self.forms[: max(used, default=0)]

    @property
    def spare(self) -> list[PhaseForm]:
        return self.forms[len(self.in_use) :]


def _is_filled_in(form: PhaseForm) -> bool:
    return form.is_bound and form.has_changed()
