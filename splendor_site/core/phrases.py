"""Text that is stored as a code with parameters, and put into words each time it is read.

Define a phrase with `phrase` or `constant`, and store it in a `PhraseField`. `str()` and templates
then write it in the active language and time zone.

Stored rows keep their code and the names of its parameters, so changing either needs a data
migration. Parameters are JSON values. They never hold a person's name or address, because deleting
an account does not search them.
"""

import inspect
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec

from django.db import models
from django_stubs_ext import StrOrPromise

P = ParamSpec("P")

WRITERS: dict[str, Callable[..., str]] = {}


@dataclass(frozen=True)
class Phrase:
    code: str
    params: Mapping[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return WRITERS[self.code](**self.params)


# A plain string is shown as it is, in every language. People's own words are plain strings.
Text = str | Phrase


def phrase(code: str) -> Callable[[Callable[P, str]], Callable[P, Phrase]]:
    """Register a function that writes a text. Calling it then returns a `Phrase` to store."""

    def register(writer: Callable[P, str]) -> Callable[P, Phrase]:
        if code in WRITERS:
            raise ValueError(f"Two phrases have the code {code!r}.")
        WRITERS[code] = writer

        @wraps(writer)
        def make(*args: P.args, **kwargs: P.kwargs) -> Phrase:
            return Phrase(code, inspect.signature(writer).bind(*args, **kwargs).arguments)

        return make

    return register


def constant(code: str, text: StrOrPromise) -> Phrase:
    """Register a phrase without parameters. Mark its text with `gettext_lazy`."""
    return phrase(code)(lambda: str(text))()


def to_json(text: Text) -> str | dict[str, Any]:
    return {"code": text.code, "params": text.params} if isinstance(text, Phrase) else text


def from_json(value: str | Mapping[str, Any]) -> Text:
    return value if isinstance(value, str) else Phrase(value["code"], value["params"])


if TYPE_CHECKING:
    _TextField = models.TextField[Text, Text]
else:
    _TextField = models.TextField


class PhraseField(_TextField):
    """A text column whose value is either a plain string or a `Phrase`.

    A string is stored as it is, and a phrase as `PREFIX` followed by JSON. A string that starts
    with `PREFIX` is stored in the second way too, so nobody can type a phrase.
    """

    PREFIX = "phrase+json:"

    def get_prep_value(self, value: Any) -> Any:
        value = self.to_python(value)
        if isinstance(value, Phrase) or (value and value.startswith(self.PREFIX)):
            return self.PREFIX + json.dumps(to_json(value))
        return value

    def from_db_value(self, value: str | None, *_: object) -> Text | None:
        if value and value.startswith(self.PREFIX):
            return from_json(json.loads(value.removeprefix(self.PREFIX)))
        return value

    def to_python(self, value: Any) -> Any:
        """Also accept the result of `to_json`, which is what a backup holds."""
        if isinstance(value, dict):
            return from_json(value)
        return value if isinstance(value, Phrase) else super().to_python(value)
