"""Notifications from accounts. Questions that need an answer go through `hooks`."""

from django.dispatch import Signal

# Sent with `user`, in the transaction that changes their time zone.
zone_changed = Signal()
# Sent with `user` in the transaction in which they get a new or working primary address.
address_changed = Signal()
# Sent with `user` when their primary address changes. The old mailbox may no longer be theirs.
address_left = Signal()
# Sent with `user` and `email`, in the transaction that takes the address off their account.
address_removed = Signal()
