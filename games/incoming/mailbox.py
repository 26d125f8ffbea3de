"""An IMAP mailbox. Reading it changes nothing."""

import imaplib
import re
import ssl
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

TIMEOUT = 30
ERRORS = (OSError, imaplib.IMAP4.error)


class Mailbox:
    def __init__(self, imap: imaplib.IMAP4) -> None:
        self._imap = imap
        self.validity = int(imap.response("UIDVALIDITY")[1][0] or 0)

    def search(self, *criteria: str) -> list[int]:
        return sorted(map(int, (self._ask("SEARCH", *criteria)[0] or b"").split()))

    def size(self, uid: int) -> int:
        lines = b" ".join(filter(None, self._ask("FETCH", str(uid), "(RFC822.SIZE)")))
        return int(match[1]) if (match := re.search(rb"RFC822.SIZE (\d+)", lines)) else 0

    def peek(self, uid: int) -> bytes:
        """The whole message, or nothing if it has just been deleted."""
        parts = self._ask("FETCH", str(uid), "(BODY.PEEK[])")
        return next((bytes(part[1]) for part in parts if isinstance(part, tuple)), b"")

    def mark_read(self, uid: int) -> None:
        self._ask("STORE", str(uid), "+FLAGS.SILENT", r"(\Seen)")

    def _ask(self, *command: str) -> list[Any]:
        status, data = self._imap.uid(*command)
        if status != "OK":
            raise imaplib.IMAP4.error(f"{command[0]} was refused: {data}")
        return data


def describe(error: Exception) -> str:
    """imaplib passes the server's words on as bytes."""
    said = error.args[0] if error.args else ""
    return said.decode(errors="replace") if isinstance(said, bytes) else str(error) or repr(error)


@contextmanager
def opened(server: Mapping[str, Any]) -> Iterator[Mailbox]:
    address, context = (server["host"], server["port"]), ssl.create_default_context()
    imap = (
        imaplib.IMAP4_SSL(*address, ssl_context=context, timeout=TIMEOUT)
        if server["ssl"]
        else imaplib.IMAP4(*address, timeout=TIMEOUT)
    )
    try:
        if server["tls"]:
            imap.starttls(context)
        imap.login(server["user"], server["password"])
        if imap.select(f'"{server["folder"]}"')[0] != "OK":
            raise imaplib.IMAP4.error(f"There is no folder {server['folder']}.")
        yield Mailbox(imap)
    finally:
        with suppress(*ERRORS):
            imap.logout()
