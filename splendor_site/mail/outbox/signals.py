"""Signals that the outbox sends."""

from django.dispatch import Signal

# Sent when email keeps failing. With `needs_probe`, the receiver should send some other email,
# whose outcome shows whether the fault is the site's or the recipient's.
mail_stuck = Signal()
