"""Rate limits, counted in Redis or in the one process. They are off while Redis is down."""

import functools
import logging
import math
import time

from django.conf import settings
from django.core.cache import cache
from redis import Redis, RedisError

logger = logging.getLogger(__name__)

REST_SECONDS = 5


@functools.cache
def _redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, **settings.REDIS_LIMITS)


class _Counter:
    """Rests after a failure, so that a frozen Redis does not slow every request."""

    blind_until = 0.0

    def count(self, key: str, seconds: int) -> int:
        if time.monotonic() < self.blind_until:
            return 0
        try:
            if not settings.REDIS_URL:
                return 1 if cache.add(key, 1, seconds) else cache.incr(key)
            # Mostly one command, where Django's cache would send three.
            if (count := _redis().incr(key)) == 1:
                _redis().expire(key, seconds)
            return count
        except ValueError:  # It expired between the two calls.
            return 1
        except RedisError as error:
            self.blind_until = time.monotonic() + REST_SECONDS
            logger.warning("Rate limits are off, because Redis does not answer: %s", error)
            return 0


_counter = _Counter()


def wait_for(who: str, most: int, seconds: int) -> int:
    """Count one use. The seconds to wait if it is one too many in this period, or else 0."""
    period, into = divmod(time.time(), seconds)
    is_over = _counter.count(f"limit:{who}:{period:.0f}", seconds) > most
    return math.ceil(seconds - into) if is_over else 0
