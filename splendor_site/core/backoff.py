"""How long to wait before retrying after a failure."""

from datetime import timedelta
from typing import NamedTuple


class Backoff(NamedTuple):
    """A wait is `part` of the time since failures began, kept between two bounds."""

    shortest: timedelta
    longest: timedelta
    part: float = 0.2

    def after(self, failing_for: timedelta) -> timedelta:
        return min(max(failing_for * self.part, self.shortest), self.longest)


SERVER_DOWN = Backoff(timedelta(seconds=1), timedelta(seconds=20))
# Providers lock out those who keep failing to log in.
WRONG_PASSWORD = Backoff(timedelta(seconds=5), timedelta(hours=1), part=1)
# Short, so that a new sign-in is noticed soon. `oauth.tokens` limits calls to Microsoft itself.
NO_TOKEN = Backoff(timedelta(seconds=1), timedelta(seconds=30))
