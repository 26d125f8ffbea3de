"""Importing past results."""

import json
from base64 import b64decode, b64encode
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.forms import NameField
from games.audiences import hint
from games.refusals import Invalid
from tournaments import histories, rosters
from tournaments.histories import DateOrder, Use
from tournaments.models import Member, PastChampion
from tournaments.pages.forms.people import encodings, unsealed
from tournaments.services.past import imports

USES = {
    Use.DATE: _("Date"),
    Use.GAME: _("Number of the game"),
    Use.PLAYER: _("A player"),
    Use.PLAYERS: _("Several players in one cell"),
    Use.WINNER: _("The winner"),
    Use.RUNNER_UP: _("The next place"),
    Use.LOSER: _("A loser"),
    Use.PLACE: _("A place"),
    Use.SCORE: _("A score"),
    Use.CARDS: _("Cards bought"),
    Use.OWN_SCORE: _("The score of the player in its heading"),
    Use.OWN_PLACE: _("The place of the player in its heading"),
    Use.UNUSED: _("Not used"),
}
SALT = "history source"


class HistoryForm(forms.Form):
    """No upload is stored: the preview's form carries it."""

    file = forms.FileField(
        label=_("A spreadsheet of results"),
        help_text=_("CSV, Excel or LibreOffice. Up to 5 MB and 25,000 games."),
        required=False,
        widget=forms.FileInput(attrs={"required": True}),
    )
    encoding = forms.ChoiceField(
        label=_("Encoding of a CSV file"), choices=encodings, required=False
    )
    dates = forms.ChoiceField(
        label=_("Which comes first in its dates?"),
        choices=[(DateOrder.DAY_FIRST, _("The day")), (DateOrder.MONTH_FIRST, _("The month"))],
        widget=forms.RadioSelect,
        required=False,
    )

    def clean(self) -> None:
        if self.errors:
            return
        given, self.source = self.cleaned_data, self._source()
        self.sheet = self.data.get("sheet", "")
        choices = histories.Choices(given["dates"], self.sheet, self._uses(), given["encoding"])
        try:
            self.history = imports.read(self.source, choices)
        except Invalid as error:
            raise forms.ValidationError(str(error)) from error

    def _source(self) -> bytes:
        if carried := self.data.get("carried"):
            return b64decode(unsealed(carried, SALT))
        if not (file := self.cleaned_data["file"]):
            raise forms.ValidationError(_("Choose a file."))
        return bytes(file.read(rosters.MAX_BYTES + 1))

    def _uses(self) -> dict[str, Use]:
        """Those of the last preview, unless it was of another sheet or encoding."""
        if self.data.get("shown_source") != self.shown_source:
            return {}
        return {letter: Use(use) for letter, use in self._posted("column-").items() if use in USES}

    def _posted(self, prefix: str) -> dict[str, str]:
        names = (name for name in self.data if name.startswith(prefix))
        return {name.removeprefix(prefix): self.data[name] for name in names}

    @property
    def settled(self) -> dict[str, int]:
        words = self._posted("name-").items()
        return {name: int(word[:18]) for name, word in words if word.isdecimal()}

    @property
    def shown_source(self) -> str:
        return json.dumps([self.data.get(name, "") for name in ("sheet", "encoding")])

    @property
    def shown(self) -> str:
        """How the file was read. If that is no longer so, the preview is shown again."""
        uses = [column.use for column in self.history.columns]
        return json.dumps([self.shown_source, self.cleaned_data["dates"], uses])

    @property
    def carried(self) -> str:
        return signing.dumps(b64encode(self.source).decode(), salt=SALT, compress=True)


class ChampionForm(forms.Form):
    name = NameField(label=_("Who won"), help_text=hint(Member, "guest_name"))
    title = NameField(
        label=_("What they won"),
        help_text=hint(PastChampion, "title", _("Such as Winter league.")),
        required=False,
    )
    year = forms.IntegerField(label=_("Year"), initial=lambda: timezone.now().year - 1)


class IdentifyForm(forms.Form):
    def __init__(self, data: QueryDict | None, former: Member, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        others = former.league.members.exclude(pk=former.pk).select_related("user")
        self.fields["member"] = forms.ModelChoiceField(
            others.order_by("is_from_past", "guest_name"), label=_("Is the same person as")
        )
