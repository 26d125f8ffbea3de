from django import forms
from django.utils.translation import gettext_lazy as _

from games.accounts.forms import AddressListField
from games.models.terms import HOUR, Terms
from games.presenting import words

TURN_HOURS = (1, 8, 12, 24, 48, 72, 168)


class ClockForm(forms.Form):
    turn_seconds = forms.TypedChoiceField(
        label=_("Time for each turn"),
        choices=lambda: [(hours * HOUR, words.duration(hours * HOUR)) for hours in TURN_HOURS],
        coerce=int,
        initial=Terms.DEFAULT_TURN,
    )
    on_timeout = forms.ChoiceField(
        label=_("When time runs out"),
        choices=Terms.OnTimeout.choices,
        initial=Terms.OnTimeout.FORFEIT,
        widget=forms.RadioSelect,
    )


class NewGameForm(ClockForm):
    opponents = AddressListField(
        label=_("Whom to invite"), help_text=_("One, two or three mail addresses.")
    )

    field_order = ["opponents"]


class MoveForm(forms.Form):
    turn = forms.IntegerField()
    move = forms.Field(required=False)  # Whatever it holds, the notation's reader judges it.
