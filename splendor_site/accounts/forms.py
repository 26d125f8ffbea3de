from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from splendor_site.accounts.models import (
    DISCORD_ID,
    SCOPES,
    SLACK_ID,
    ApiToken,
    Invitation,
    User,
    all_scopes,
    require_discord_id,
)
from splendor_site.accounts.services import people
from splendor_site.core import lists
from splendor_site.core.audiences import hint
from splendor_site.core.text import MAX_ADDRESS, MAX_NAME, clean_address, one_line, time_zones


class AddressField(forms.CharField):
    widget = forms.EmailInput(attrs={"autocomplete": "email"})

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_ADDRESS, **kwargs)

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        return clean_address(text) if text else ""


class PeopleField(forms.Field):
    """Pasted people, in their order. A row that gives nobody is an error.

    With `guests`, a name without an address will do.
    """

    widget = forms.Textarea(attrs={"rows": 3, "autocapitalize": "none", "spellcheck": "false"})

    def __init__(self, *, guests: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.guests = guests
        self.notes: Sequence[str] = ()

    def to_python(self, value: Any) -> list[lists.Player]:
        if not (value and value.strip()):
            return []
        try:
            read = lists.read_text(value, lists.Choices(guests=True))
        except lists.Unreadable as error:
            raise forms.ValidationError(str(error)) from error
        if problems := read.left_out(guests=self.guests):
            line = _("Line %(row)s: %(reason)s")
            raise forms.ValidationError([line % row._asdict() for row in problems[:10]])
        self.notes = read.notes
        return [
            one._replace(
                name=one_line(one.name or ""), email=one.email and clean_address(one.email)
            )
            for one in read.seeded(guests=self.guests)
        ]


def tell_unused(request: HttpRequest, form: forms.BaseForm) -> None:
    """A box has no preview, so what it did not use is said afterwards."""
    boxes = (field for field in form.fields.values() if isinstance(field, PeopleField))
    notes = [note for box in boxes for note in box.notes]
    if more := len(notes[10:]):
        notes[10:] = [_("More that was not used: %d.") % more]
    if notes:
        messages.warning(request, " ".join(notes))


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_NAME, **kwargs)

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


def ask_name(form: forms.BaseForm, user: User) -> forms.BaseForm:
    """Before someone nameless invites others. The browser insists; an old script need not."""
    if not user.name:
        help_text = hint(User, "name", _("It is in your invitations."))
        field = NameField(label=_("Your own name"), help_text=help_text, required=False)
        field.widget.attrs["required"] = True
        form.fields["own_name"] = field
    return form


def take_name(form: forms.BaseForm, user: User) -> None:
    if name := form.cleaned_data.get("own_name"):
        people.rename(user, name)


class ZoneField(forms.ChoiceField):
    def __init__(self, *, blank: StrOrPromise, **kwargs: Any) -> None:
        def choices() -> list[tuple[str, StrOrPromise]]:
            return [("", blank), *((zone, zone) for zone in sorted(time_zones()))]

        super().__init__(choices=choices, required=False, **kwargs)


class SignInForm(forms.Form):
    email = AddressField(label=_("Your mail address"))


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=20,
        widget=forms.TextInput(attrs={"autocomplete": "one-time-code", "inputmode": "numeric"}),
    )


class BrowserZoneField(forms.CharField):
    """The browser's time zone, filled in by script, so that mail shows local times."""

    widget = forms.HiddenInput(attrs={"data-browser-zone": ""})

    def clean(self, value: Any) -> str:
        return str(value) if value in time_zones() else ""


class NewcomerForm(forms.Form):
    name = NameField(label=_("Your name"), help_text=hint(User, "name"), required=False)
    time_zone = BrowserZoneField(required=False)

    @property
    def profile(self) -> people.Profile:
        return people.Profile(self.cleaned_data.get("name", ""), self.cleaned_data["time_zone"])


class FirstStaffForm(SignInForm, NewcomerForm):
    field_order = ["email", "name"]


class AnswerForm(NewcomerForm):
    """Accepts an invitation, unless the button named `decline` sent it."""

    def __init__(self, data: QueryDict | None, *, invitation: Invitation) -> None:
        super().__init__(data, initial={"name": invitation.name})
        known = invitation.invitee
        if known and known.name:
            del self.fields["name"]

    @property
    def accepts(self) -> bool:
        return "decline" not in self.data


class ProfileForm(forms.Form):
    name = NameField(label=_("Your name"), help_text=hint(User, "name"), required=False)
    time_zone = ZoneField(
        label=_("Time zone"),
        help_text=_("For your deadlines, weekends, holidays and digest."),
        blank=_("The browser's"),
    )
    discord_id = forms.CharField(
        label=_("Discord user id"),
        help_text=_("With it, a league's chat mentions you on your turn."),
        required=False,
        validators=[DISCORD_ID, require_discord_id],
    )
    slack_id = forms.CharField(label=_("Slack member id"), required=False, validators=[SLACK_ID])


class NewAddressForm(forms.Form):
    email = AddressField(
        label=_("Another address of yours"),
        help_text=_("If it has an account of its own, you can then merge the two."),
    )


class TokenForm(forms.Form):
    name = NameField(label=_("What it is for"), help_text=hint(ApiToken, "name"))
    scopes = forms.MultipleChoiceField(
        label=_("What it may do"),
        choices=SCOPES,
        initial=all_scopes,
        widget=forms.CheckboxSelectMultiple,
    )
    league = forms.TypedChoiceField(
        label=_("In which league"), coerce=int, empty_value=None, required=False
    )
    bot = forms.ModelChoiceField[User](
        None, label=_("Acting as"), empty_label=_("You"), required=False
    )

    def __init__(
        self, data: QueryDict | None, user: User, leagues: Iterable[tuple[int, str]]
    ) -> None:
        super().__init__(data)
        fields: Any = self.fields
        fields["league"].choices = [("", _("Everywhere")), *leagues]
        fields["bot"].queryset = user.bots.all()


class BotForm(forms.Form):
    prefix = "bot"
    name = NameField(label=_("Its name"), help_text=hint(User, "name"))
