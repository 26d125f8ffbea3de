from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.accounts.forms import AddressListField, NameField
from games.accounts.text import one_line
from games.models import Terms
from games.models.terms import HOUR
from games.pages.forms import TURN_HOURS, ClockForm
from games.presenting import words
from tournaments.ladder import Limits
from tournaments.models import MAX_REASON, Chair, Ladder, Table, Tournament
from tournaments.scoring import Mark
from tournaments.services.results import MAX_CARDS, MAX_PRESTIGE


class LeagueForm(forms.Form):
    name = NameField(label=_("The league's name"), help_text=_("Your club, office or family."))


class LadderForm(ClockForm):
    name = NameField(label=_("The ladder's name"))
    visibility = forms.ChoiceField(
        label=_("Who can look"),
        choices=[
            (Terms.Visibility.PRIVATE, _("The league sees the standings; games are private")),
            (Terms.Visibility.PUBLIC, _("Anyone can see the standings and watch the games")),
        ],
        initial=Terms.Visibility.PRIVATE,
        widget=forms.RadioSelect,
    )

    field_order = ["name"]

    def __init__(self, data: QueryDict | None, *, tournament: Tournament | None = None) -> None:
        super().__init__(data)
        if tournament:
            self._start_from(tournament.terms)

    def _start_from(self, terms: Terms) -> None:
        self.initial = {
            "name": terms.title,
            "turn_seconds": terms.turn_seconds,
            "on_timeout": terms.on_timeout,
            "visibility": terms.visibility,
        }
        # The API can set any time, and saving this form must not change it unasked.
        times = sorted({terms.turn_seconds, *(hours * HOUR for hours in TURN_HOURS)})
        clock: Any = self.fields["turn_seconds"]
        clock.choices = [(seconds, words.duration(seconds)) for seconds in times]


class LimitsForm(forms.ModelForm[Ladder]):
    """Only validates. Saving is left to the services."""

    class Meta:
        model = Ladder
        fields = Limits._fields


class InviteForm(forms.Form):
    emails = AddressListField(
        label=_("Mail addresses"),
        help_text=_("Paste them in seeding order, the top rung first. Add your own to play."),
    )


class ChallengeForm(forms.Form):
    defender = forms.IntegerField(min_value=1)


class ReasonField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label=_("Reason"), max_length=MAX_REASON, **kwargs)

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class MoveForm(forms.Form):
    rung = forms.IntegerField(label=_("New rung"), min_value=1)
    reason = ReasonField()


class ScoreForm(forms.Form):
    prestige = forms.IntegerField(
        label=_("Prestige"), min_value=0, max_value=MAX_PRESTIGE, required=False
    )
    cards = forms.IntegerField(
        label=_("Cards bought"), min_value=0, max_value=MAX_CARDS, required=False
    )
    forfeit = forms.BooleanField(label=_("Forfeited"), required=False)

    def __init__(self, data: QueryDict | None, *, chair: Chair) -> None:
        standing = chair.scores.filter(result__stands_at__isnull=False).values(*Mark._fields)
        super().__init__(data, prefix=f"seat{chair.index}", initial=standing.first())
        self.chair = chair

    def clean(self) -> None:
        given = self.cleaned_data
        if not (self.errors or given["forfeit"]) and None in (given["prestige"], given["cards"]):
            raise forms.ValidationError(_("Give prestige and cards, or tick Forfeited."))

    @property
    def mark(self) -> Mark:
        return Mark(forfeit=True) if self.cleaned_data["forfeit"] else Mark(**self.cleaned_data)


class ResultForm(forms.Form):
    """A reason, and a score form for each chair."""

    reason = ReasonField(required=False, help_text=_("A correction needs one. Players see it."))

    def __init__(self, data: QueryDict | None, *, table: Table) -> None:
        super().__init__(data)
        self.scores = [ScoreForm(data, chair=chair) for chair in table.chairs.all()]

    def is_valid(self) -> bool:
        return super().is_valid() and all(score.is_valid() for score in self.scores)

    @property
    def marks(self) -> dict[int, Mark]:
        return {score.chair.entry_id: score.mark for score in self.scores}
