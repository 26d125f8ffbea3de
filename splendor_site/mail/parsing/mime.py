"""Parse an email into a tree of parts, with limits on its size, depth and number of parts."""

from collections.abc import Iterator
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32
from functools import cached_property
from typing import Any, cast

from splendor_site.mail.parsing.headers import Headers
from splendor_site.mail.parsing.text import decode

MAX_BYTES = 10 * 1024 * 1024
MAX_DEPTH = 20
MOST_PARTS = 500
MOST_LINES = 200_000  # Enough for an email that is all attachment. The rest is not read.
LONGEST_BODY = 1024 * 1024
LONGEST_PARAMETERS = 1000  # Splitting them takes quadratic time.
MESSAGES = ("message/rfc822", "message/global")


class Unacceptable(ValueError):
    """The email exceeds a limit, and is not read."""


class _Policy(Compat32):
    """Leaves header values unparsed, and cuts those whose parameters the library splits.

    `email.policy.default` is not safe for hostile email. Its parsers raise IndexError on headers as
    short as `From: a@`, and take seconds for 100 KB of Content-Type parameters.
    """

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value[:LONGEST_PARAMETERS] if name.lower().startswith("content-") else value


class Part(Message):
    def __init__(self, policy: Any) -> None:
        super().__init__(policy)
        self.depth, self.children, self._all = 0, list[Part](), [self]

    def attach(self, payload: Any) -> None:
        """Enforce the limits. The parser calls this before it reads a part, so it stops early."""
        payload.depth, payload._all = self.depth + 1, self._all
        self._all.append(payload)
        if payload.depth > MAX_DEPTH:
            raise Unacceptable(f"The mail is nested more than {MAX_DEPTH} deep.")
        if len(self._all) > MOST_PARTS:
            raise Unacceptable(f"The mail has more than {MOST_PARTS} parts.")
        self.children.append(payload)
        super().attach(payload)

    @cached_property
    def headers(self) -> Headers:
        return Headers.of(self)

    @property
    def kind(self) -> str:
        return self.get_content_type()

    @property
    def is_attachment(self) -> bool:
        return self.get_content_disposition() == "attachment" or any(
            self.get_param(name, header=field) is not None
            for name, field in [("name", "content-type"), ("filename", "content-disposition")]
        )

    def parameter(self, name: str) -> str:
        value = self.get_param(name, "")
        return (value if isinstance(value, str) else value[2]).lower()

    def own_parts(self) -> Iterator["Part"]:
        """Yield this part and its descendants, but not the parts of an attached email."""
        yield self
        if self.get_content_maintype() == "multipart":
            for child in self.children:
                yield from child.own_parts()

    def body(self) -> bytes:
        data = self.get_payload(decode=True)
        return data if isinstance(data, bytes) else b""

    def text(self) -> str:
        text = decode(self.body()[:LONGEST_BODY], self.get_content_charset(""))
        return text.replace("\r\n", "\n").replace("\r", "\n")


def split(raw: bytes) -> Part:
    if len(raw) > MAX_BYTES:
        raise Unacceptable("The mail is larger than 10 MB.")
    data = raw.removeprefix(b"\xef\xbb\xbf").lstrip().replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    lines = data.split(b"\n", MOST_LINES)[:MOST_LINES]
    parser = BytesParser(Part, policy=_Policy())  # type: ignore[arg-type]  # It passes the policy.
    return cast("Part", parser.parsebytes(b"\n".join(lines)))
