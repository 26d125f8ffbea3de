"""Requests that wait for an event. One thread in each process looks on behalf of them all."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection

from splendor_site.channels.events import selectors, sequencing

logger = logging.getLogger(__name__)

LONGEST_WAIT = 25  # Under the 30 seconds after which proxies and a restart lose patience.
LOOKS_EVERY = 0.05


class Bell(threading.Event):
    """Rung for news of this player, or of anyone for None. Its owner then reads their feed."""

    def __init__(self, player: int | None) -> None:
        super().__init__()
        self.player = player

    def await_news(self, seconds: float) -> bool:
        if connection.vendor != "sqlite" and not connection.in_atomic_block:
            connection.close()  # A server has few, and this one would idle.
        is_rung = self.wait(seconds)
        self.clear()
        return is_rung and not lookout.is_closed


class _Lookout:
    def __init__(self) -> None:
        self._lock, self._bells = threading.Lock(), set[Bell]()
        self._thread: threading.Thread | None = None
        self.is_closed = False

    @contextmanager
    def bell(self, player: int | None) -> Iterator[Bell | None]:
        """None if all places are taken. Read the feed once more before waiting, to miss nothing."""
        bell, last = Bell(player), sequencing.catch_up()
        with self._lock:
            has_room = len(self._bells) < settings.WAITING_CLIENTS and not self.is_closed
            if has_room:
                self._bells.add(bell)
            if has_room and self._thread is None:
                self._thread = threading.Thread(target=self._watch, args=[last], daemon=True)
                self._thread.start()
        try:
            yield bell if has_room else None
        finally:
            with self._lock:
                self._bells.discard(bell)

    def close(self) -> None:
        self.is_closed = True
        for bell in self._waiting():
            bell.set()

    def _waiting(self) -> list[Bell]:
        with self._lock:
            return list(self._bells)

    def _is_needed(self) -> bool:
        with self._lock:
            self._thread = self._thread if self._bells else None
            return bool(self._bells)

    def _watch(self, seen: int) -> None:
        while self._is_needed():
            try:
                seen = self._ring(seen)
            except Exception:
                logger.exception("Could not look for events")
                connection.close()
                time.sleep(1)
            time.sleep(LOOKS_EVERY)
        connection.close()

    def _ring(self, seen: int) -> int:
        if (last := sequencing.catch_up()) != seen:
            concerned = selectors.players_concerned(seen, last)
            for bell in self._waiting():
                if concerned is None or bell.player is None or bell.player in concerned:
                    bell.set()
        return last


lookout = _Lookout()
