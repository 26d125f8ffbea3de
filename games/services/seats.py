"""What a player can change about their own seat."""

from django.db import transaction

from games.links import new_secret
from games.models import Seat
from games.outbox.models import Priority
from games.outbox.queue import enqueue


@transaction.atomic
def replace_link(seat: Seat) -> None:
    """End every link mailed for this seat. The new one goes by mail, not to whoever asked."""
    seat.secret = new_secret()
    seat.save(update_fields=["secret"])
    enqueue("new_link", Priority.AWAITED, seat=seat.pk)
