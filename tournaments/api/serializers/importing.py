"""What the routes that import a roster or past results take and answer."""

from collections.abc import Collection
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from splendor_site.core import lists
from splendor_site.core.lists.limits import LAST_ROW, MAX_BYTES
from splendor_site.core.rest.fields import Body, JSONText, Upload
from tournaments.api.serializers.club import RatedOut
from tournaments.api.serializers.outputs import Plain
from tournaments.importing.files import is_encoding
from tournaments.importing.results import questions
from tournaments.importing.results.values import Use


class RosterFile(Body):
    file = Upload(
        allow_empty_file=True,
        help_text="CSV, xlsx, xls, ods or a list of addresses, perhaps zipped.",
    )

    def validate_file(self, file: Any) -> bytes:
        return bytes(file.read(MAX_BYTES + 1))


class HistoryFile(RosterFile):
    file = Upload(allow_empty_file=True, help_text="CSV, xlsx, xls or ods.")
    names = JSONText(
        ceiling=20_000,
        required=False,
        help_text='Says who names are, as in `{"Ida F.": 12}`: a member, or 0 for nobody.',
    )

    def validate_names(self, names: object) -> dict[str, int]:
        if not (isinstance(names, dict) and all(type(each) is int for each in names.values())):
            raise serializers.ValidationError(_("Give an object with a member's id for each name."))
        return names


def _columns(example: str, uses: Collection[str]) -> serializers.RegexField:
    pair = f"[A-Z]{{1,3}}:({'|'.join(uses)})"
    said = f"Such as `{example}`. The uses: {', '.join(uses)}."
    return serializers.RegexField(rf"^{pair}(,{pair})*$", required=False, help_text=said)


class TableOptions(Body):
    dry_run = serializers.BooleanField(default=False, help_text="Only read it.")
    header = serializers.IntegerField(
        min_value=0, max_value=LAST_ROW, required=False, help_text="Its row, or 0 for none."
    )
    encoding = serializers.CharField(
        required=False, help_text="Of a text, by any name that Python knows. Else it is detected."
    )

    def validate_columns(self, text: str) -> dict[str, str]:
        return dict(pair.split(":") for pair in text.split(","))

    def validate_encoding(self, name: str) -> str:
        if not is_encoding(name):
            raise serializers.ValidationError(_("That encoding is unknown. Try utf-8 or cp1250."))
        return name


class RosterOptions(TableOptions):
    guests = serializers.BooleanField(default=False, help_text="Also add names without an address.")
    sheet = serializers.CharField(default="", help_text="The name of the sheet to read.")
    columns = _columns("B:name,C:email", [*lists.Use])
    date = serializers.DateField(required=False, help_text="Of its ratings. Else it is today.")


class HistoryOptions(TableOptions):
    sheet = serializers.CharField(default="", help_text="Else every sheet of results is read.")
    columns = _columns("A:date,B:winner", [*Use])
    date = serializers.DateField(required=False, help_text="For a sheet without dates.")
    fingerprint = serializers.CharField(
        default="", help_text="Of a preview. If the games differ from it, nothing is imported."
    )

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {
            code: serializers.ChoiceField(
                list(values), required=False, help_text="Answers the question with this code."
            )
            for code, (_text, values) in questions.DOUBTS.items()
            if values
        }

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        codes = [code for code, (_text, values) in questions.DOUBTS.items() if values]
        answers = {code: attrs.pop(code) for code in codes if code in attrs}
        return attrs | {"answers": answers}


class QuestionOut(Plain):
    code = serializers.CharField()
    text = serializers.CharField()
    parameter = serializers.CharField(help_text="The one that answers it.")
    about = serializers.CharField(allow_blank=True, help_text="A column's letter, or a name.")
    choices = serializers.DictField(
        child=serializers.CharField(), help_text="The values to answer with, and what each means."
    )


class RowProblemOut(Plain):
    row = serializers.IntegerField()
    reason = serializers.CharField()


class RosterColumnOut(Plain):
    letter = serializers.CharField()
    heading = serializers.CharField(allow_blank=True)
    use = serializers.CharField(help_text="As in the parameter `columns`.")


class TableOut(Plain):
    problems = RowProblemOut(many=True)
    questions = QuestionOut(many=True, help_text="While there is one, nothing is imported.")
    notes = serializers.ListField(
        child=serializers.CharField(), help_text="On each column, sheet or address not used."
    )
    sheets = serializers.ListField(child=serializers.CharField())
    header = serializers.IntegerField(help_text="The row of the headings, or 0 for none.")
    columns = RosterColumnOut(many=True)


class ListedPlayerOut(Plain):
    name = serializers.CharField(allow_null=True)
    email = serializers.CharField()


class RosterOut(TableOut):
    players = ListedPlayerOut(many=True)
    guests = serializers.ListField(
        child=serializers.CharField(), help_text="The names that were taken without an address."
    )
    sheet = serializers.CharField(allow_blank=True, help_text="The one that was read.")


class ReadGameOut(Plain):
    date = serializers.DateField(allow_null=True, help_text="Null while it is asked for.")
    places = serializers.DictField(child=serializers.IntegerField())


class DoubtfulNameOut(Plain):
    name = serializers.CharField()
    member = serializers.IntegerField(source="member.pk", allow_null=True)
    candidates = RatedOut(many=True)


class HistoryOut(TableOut):
    id = serializers.IntegerField(allow_null=True, help_text="Of the import, if it added games.")
    games = ReadGameOut(many=True)
    new = serializers.IntegerField(help_text="How many of the games the league did not have.")
    corrected = serializers.IntegerField(help_text="How many replace one that it had.")
    fingerprint = serializers.CharField()
    unknown = serializers.ListField(child=serializers.CharField(), help_text="New former members.")
    doubtful = DoubtfulNameOut(many=True)
    doubtful_date = serializers.CharField(allow_blank=True, help_text="If set, give `dates`.")
