from django.dispatch import Signal

# Sent with `user`, in the transaction that changed it.
zone_changed = Signal()
# Sent with `user` when their mail has a new way to them, in the transaction that opened it.
address_changed = Signal()
# Sent with `user` when their mail goes elsewhere. The old mailbox may no longer be theirs.
address_left = Signal()
# Sent with `user` and `email`, in the transaction that takes the address off their account.
address_removed = Signal()
