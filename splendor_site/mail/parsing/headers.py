"""Read header fields, cut to a safe length before the standard library parses them."""

import re
from dataclasses import dataclass
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import getaddresses

from splendor_site.mail.parsing.text import decode, visible_text

LONGEST_VALUE = 16 * 1024
LONGEST_WORDS = 2000
LONGEST_ID = 250
MOST_FIELDS = 1000
ADDRESS = re.compile(r"[^\s<>@,;\x00-\x1f\x7f]{1,128}@[^\s<>@,;\x00-\x1f\x7f]{1,190}")
# RFC 5322 wants a name with "@" in quotes, which some clients leave out.
ADDRESS_AS_NAME = re.compile(r'(?:^|(?<=,))[^<>",@]{0,100}@[^<>",]{0,200}(?=<)')
MESSAGE_ID = re.compile(rf"<[!-;=?-~]{{1,{LONGEST_ID - 2}}}>")


@dataclass(frozen=True)
class Headers:
    fields: dict[str, list[str]]

    @classmethod
    def of(cls, message: Message) -> "Headers":
        fields: dict[str, list[str]] = {}
        for name, value in message.items()[:MOST_FIELDS]:
            text = decode(value[: 8 * LONGEST_VALUE].encode("utf-8", "surrogateescape"))
            fields.setdefault(name.strip().lower(), []).append(text.replace("\n", "").strip())
        return cls(fields)

    def __contains__(self, name: str) -> bool:
        return name in self.fields

    def all(self, name: str) -> list[str]:
        return self.fields.get(name, [])

    def first(self, name: str) -> str:
        return self.fields.get(name, [""])[0][:LONGEST_VALUE]

    def keyword(self, name: str) -> str:
        """Return the value in lower case, without its parameters and comments."""
        return re.split(r"[;(\s]", self.first(name), maxsplit=1)[0].lower()

    def addresses(self, name: str) -> list[str]:
        values = ", ".join(self.all(name))[:LONGEST_VALUE]
        try:
            pairs = getaddresses([ADDRESS_AS_NAME.sub("", values)])
        except RecursionError:  # Comments and groups can nest.
            return []
        return [address.lower() for _, address in pairs if ADDRESS.fullmatch(address)]

    def ids(self, name: str) -> list[str]:
        return ids_in(" ".join(self.all(name)))

    def words(self, name: str) -> str:
        """Return the value on one line, with its encoded words decoded."""
        return visible_text(_decoded(self.first(name)[:LONGEST_WORDS]))


def ids_in(value: str) -> list[str]:
    """Return the Message-IDs in a value. It is decoded first, since Python encodes long ids."""
    return MESSAGE_ID.findall(_decoded(value[-LONGEST_VALUE:]))


def _decoded(value: str) -> str:
    try:
        pieces = decode_header(value)
    except (HeaderParseError, ValueError):
        return value
    return "".join(
        data if isinstance(data, str) else decode(data, charset or "") for data, charset in pieces
    )
