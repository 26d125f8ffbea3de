"""A message as a tree of parts.

The standard parser visits every line in Python, once for each enclosing boundary, and cannot be
told when to give up. This one searches for the boundaries and decodes only what is asked for.
"""

import binascii
import re
from collections.abc import Iterator
from dataclasses import dataclass

from games.replies.headers import LONGEST_BLOCK, Headers
from games.replies.text import decode

MAX_BYTES = 10 * 1024 * 1024
MAX_DEPTH = 20
MOST_PARTS = 500
MOST_HEADER_BYTES = 4 * LONGEST_BLOCK
LONGEST_BODY = 1024 * 1024
MESSAGES = ("message/rfc822", "message/global")
STARTS_WITH_FIELD = re.compile(rb"[!-9;-~]{1,80}[ \t]*:|>?From ")


class Unacceptable(ValueError):
    """The mail is refused unread."""


@dataclass(frozen=True)
class Part:
    headers: Headers
    kind: str
    body: bytes
    children: tuple["Part", ...]

    @property
    def is_attachment(self) -> bool:
        named = self.headers.parameters("content-type")
        named |= self.headers.parameters("content-disposition")
        return self.headers.keyword("content-disposition") == "attachment" or any(
            key.partition("*")[0] in ("name", "filename") for key in named
        )

    def own_parts(self) -> Iterator["Part"]:
        """This part and those inside it, short of what an enclosed message holds."""
        yield self
        if self.kind not in MESSAGES:
            for child in self.children:
                yield from child.own_parts()

    def text(self) -> str:
        data = self.body[:LONGEST_BODY]
        match self.headers.keyword("content-transfer-encoding"):
            case "base64":
                data = _from_base64(data)
            case "quoted-printable":
                data = binascii.a2b_qp(re.sub(rb"=[ \t]++\n", b"=\n", data))
        text = decode(data, self.headers.parameters("content-type").get("charset", ""))
        return text.replace("\r\n", "\n").replace("\r", "\n")


def _from_base64(data: bytes) -> bytes:
    """Forgives lost padding, and padding in the middle."""
    runs = re.sub(rb"[^A-Za-z0-9+/=]++", b"", data).split(b"=")
    whole = (run[:-1] if len(run) % 4 == 1 else run for run in runs if run)
    return b"".join(binascii.a2b_base64(run + b"==") for run in whole)


def split(raw: bytes) -> Part:
    if len(raw) > MAX_BYTES:
        raise Unacceptable("The mail is larger than 10 MB.")
    data = raw.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    return _Splitter().part(data.replace(b"\r", b"\n").lstrip(b"\n"), depth=0)


class _Splitter:
    """Keeps one budget for the whole tree. Parts beyond it are left out."""

    def __init__(self) -> None:
        self.parts_left = MOST_PARTS
        self.header_bytes_left = MOST_HEADER_BYTES

    def part(self, data: bytes, depth: int, default: str = "text/plain") -> Part:
        if depth > MAX_DEPTH:
            raise Unacceptable(f"The mail is nested more than {MAX_DEPTH} deep.")
        if STARTS_WITH_FIELD.match(data):
            head, _, body = data.partition(b"\n\n")
        else:
            head, body = b"", data.removeprefix(b"\n")
        self.parts_left -= 1
        self.header_bytes_left -= min(len(head), LONGEST_BLOCK)
        headers = Headers.of(decode(head[:LONGEST_BLOCK]))
        kind = headers.keyword("content-type") or default
        if kind in MESSAGES:
            return Part(headers, kind, body[:LONGEST_BODY], (self.part(body, depth + 1),))
        if kind.startswith("multipart/"):
            boundary = headers.parameters("content-type").get("boundary", "")
            inner = MESSAGES[0] if kind == "multipart/digest" else "text/plain"
            pieces = self._pieces(body, boundary)
            return Part(headers, kind, b"", tuple(self.part(p, depth + 1, inner) for p in pieces))
        return Part(headers, kind, body, ())

    def _pieces(self, body: bytes, boundary: str) -> Iterator[bytes]:
        if not 0 < len(boundary) <= 250:
            return
        body = b"\n" + body
        lines = re.finditer(rb"\n--%b(--)?[ \t]*+(?![^\n])" % re.escape(boundary.encode()), body)
        line = next(lines, None)
        while line and not line[1] and self.parts_left > 0 and self.header_bytes_left > 0:
            start, line = line.end() + 1, next(lines, None)
            yield body[start : line.start() if line else None]
