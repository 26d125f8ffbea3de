"""A stand-in for `IMAPClient`, with the server behind it."""

from datetime import datetime
from typing import NamedTuple


class Stored(NamedTuple):
    uid: int
    arrived_at: datetime
    raw: bytes


class Imap:
    def __init__(self):
        self.folders = {"INBOX": [], "[Gmail]/Spam": []}
        self.validity = 1
        self.errors = []  # Each is the name of a step that fails, and what it raises.
        self._open = []

    def put(self, raw, at, *, is_spam):
        folder = self.folders["[Gmail]/Spam" if is_spam else "INBOX"]
        folder.append(Stored(len(folder) + 1, at, raw))

    def connect(self, *args, **kwargs):
        self._step("connect")
        return self

    def login(self, user, password):
        self._step("login")

    def logout(self):
        pass

    def list_folders(self):
        return [((), b"/", "INBOX"), ((rb"\Junk",), b"/", "[Gmail]/Spam")]

    def select_folder(self, name):
        self._step(f"select {name}")
        self._open = self.folders[name]
        return {b"UIDVALIDITY": self.validity}

    def search(self, criteria):
        key, value = criteria.split()
        if key == "UID":  # As on a real server, "N:*" includes the newest message.
            first = min(int(value.partition(":")[0]), len(self._open))
            return [each.uid for each in self._open if each.uid >= first]
        since = datetime.strptime(f"{value} Z", "%d-%b-%Y %z")
        return [each.uid for each in self._open if each.arrived_at >= since]

    def fetch(self, uids, items):
        self._step("fetch")
        uid, at, raw = self._open[uids[0] - 1]
        return {uid: {b"RFC822.SIZE": len(raw), b"INTERNALDATE": at, b"BODY[]": raw}}

    def add_flags(self, uids, flags, silent):
        pass

    def _step(self, name):
        for step, error in self.errors:
            if step == name:
                raise error
