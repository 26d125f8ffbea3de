"""Match names in imported results to members, exactly or approximately."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache

from splendor_site.core.text import fold

MOST_SUGGESTED = 4
# The most pairs of names to compare approximately. That takes about two seconds.
MOST_COMPARED = 100_000
ALIKE = 0.85


@lru_cache(maxsize=10_000)
def same(name: str) -> str:
    """Return a key that is equal for names that differ only in letter case and spaces."""
    return " ".join(unicodedata.normalize("NFC", name[:400].casefold()).split())


class Matcher:
    def __init__(
        self,
        known: Iterable[tuple[str, int]],
        remembered: Callable[[str], Iterable[int]] = lambda _name: (),
    ) -> None:
        """`known` pairs each name or address with a member's id. `remembered` looks up aliases."""
        self._remembered = lru_cache(maxsize=10_000)(remembered)
        self._exact: dict[str, set[int]] = defaultdict(set)
        self._loose: dict[str, set[int]] = defaultdict(set)
        self._by_word: dict[str, set[str]] = defaultdict(set)
        self._budget = MOST_COMPARED
        for name, member in known:
            self._exact[same(name)].add(member)
            if "@" not in name:
                self._loose[key := " ".join(_words(name))].add(member)
                for word in key.split():
                    self._by_word[word].add(key)

    @property
    def is_all_ascii(self) -> bool:
        return all(map(str.isascii, self._exact))

    def exactly(self, name: str) -> list[int]:
        """The members with this name or alias. "Fenwick, Ida" is "Ida Fenwick"."""
        last, _comma, first = (key := same(name)).partition(", ")
        own = self._exact.get(key) or self._exact.get(f"{first} {last}", set())
        return sorted({*own, *self._remembered(key)})

    def knows(self, name: str) -> bool:
        return bool(self.exactly(name) or self.perhaps(name, slips=False))

    def perhaps(self, name: str, *, slips: bool = True) -> list[int]:
        """Return the ids of members whose name is similar.

        Accents and word order are ignored, and part of a name matches. With `slips`, so does a name
        with a typo or with extra words.
        """
        words = _words(name)
        rarest = min(
            (self._by_word[word] for word in words if word in self._by_word), key=len, default=()
        )
        self._budget -= len(rarest)
        sharing = sorted(rarest) if self._budget > 0 else []
        keys = [
            key
            for key in sharing
            if _fits(words, key.split()) or (slips and _fits(key.split(), words))
        ]
        if slips and not keys and self._budget > 0:
            self._budget -= len(self._loose)
            keys = difflib.get_close_matches(" ".join(words), self._loose, MOST_SUGGESTED, ALIKE)
        # "Player 12" is not a typo for "Player 1".
        keys = [key for key in keys if len({_digits(key), _digits(name)} - {""}) < 2]
        found = dict.fromkeys(member for key in keys for member in sorted(self._loose[key]))
        return list(found)[:MOST_SUGGESTED]


def _words(name: str) -> list[str]:
    return sorted(re.findall(r"\w+", fold(name)))


def _digits(name: str) -> str:
    return "".join(filter(str.isdigit, name))


def _fits(short: list[str], whole: list[str]) -> bool:
    """Return whether each word of `short` starts one of `whole`: "Ida F" fits "Ida Fenwick"."""
    return all(any(word.startswith(part) for word in whole) for part in short)
