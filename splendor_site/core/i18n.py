"""gettext for the pure packages, which speak English until the site lends them its catalogue."""

from gettext import NullTranslations
from typing import Protocol


class Catalogue(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...


class _Lent:
    catalogue: Catalogue = NullTranslations()


def use(catalogue: Catalogue) -> None:
    _Lent.catalogue = catalogue


def gettext(message: str) -> str:
    return _Lent.catalogue.gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _Lent.catalogue.ngettext(singular, plural, number)


def gettext_noop(message: str) -> str:
    """Marks a constant, for `gettext` to translate when it is used."""
    return message
