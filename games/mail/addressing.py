from collections.abc import Mapping

from django.core.mail import EmailMessage
from django.utils import timezone

from games.outbox.letters import letter
from games.selectors import Sight


def to_seat(
    seen: Sight, subject: str, template: str, context: Mapping[str, object]
) -> EmailMessage | None:
    """A mail about a game to the seat that sees it, in their time zone. None if nobody is there."""
    player = seen.you.player if seen.you else None
    if not (seen.you and player and player.email and player.is_active):
        return None
    shared = {"seen": seen, "game": seen.game, "link": seen.you.link}
    with timezone.override(player.zone):
        return letter(player.email, subject, template, {**shared, **context})
