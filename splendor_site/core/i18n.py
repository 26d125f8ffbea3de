"""gettext for packages that may not import Django. It gives English until `use` is called."""

from gettext import NullTranslations
from typing import Protocol


class Catalogue(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...


class _Current:
    catalogue: Catalogue = NullTranslations()


def use(catalogue: Catalogue) -> None:
    """Translate with this catalogue from now on. The site passes Django's at startup."""
    _Current.catalogue = catalogue


def gettext(message: str) -> str:
    return _Current.catalogue.gettext(message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _Current.catalogue.ngettext(singular, plural, number)


def gettext_noop(message: str) -> str:
    """Mark a constant for extraction. `gettext` translates it where it is used."""
    return message
