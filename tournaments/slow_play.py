"""A season's rule against slow play. Pure."""

from dataclasses import dataclass
from datetime import timedelta
from typing import ClassVar


@dataclass(frozen=True)
class SlowPlayRule:
    TURNS: ClassVar[int] = 10  # A mean of fewer turns is not judged.

    seconds: int  # The limit for a player's mean turn.
    points: int  # The penalty for staying slow after the warning. It may be 0.

    def is_broken_by(self, turns: int, time: timedelta) -> bool:
        """Return whether a player is too slow, if so many turns took them this long in all."""
        return turns >= self.TURNS and time > turns * timedelta(seconds=self.seconds)
