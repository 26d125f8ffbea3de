"""What a league adds to the mail about a result."""

from collections.abc import Sequence
from typing import NamedTuple

from games.models import Seat
from games.signals import aftermath_asked


class Offer(NamedTuple):
    label: str
    link: str


class Aftermath(NamedTuple):
    headline: str  # For the subject.
    text: str
    link: str
    offers: Sequence[Offer] = ()
    hint: str = ""


def of(seat: Seat) -> Aftermath | None:
    """A fault in the league is logged, and the mail goes without."""
    if seat.game.terms.is_casual:
        return None
    answers = aftermath_asked.send_robust(Seat, seat=seat)
    return next((found for _receiver, found in answers if isinstance(found, Aftermath)), None)
