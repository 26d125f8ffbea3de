from django.dispatch import Signal

# Sent with `user`, in the transaction that changed it.
zone_changed = Signal()
# Sent with `user` when their mail has a new way to them, in the transaction that opened it.
address_changed = Signal()
# Sent with `user` when their mail goes elsewhere. The old mailbox may no longer be theirs.
address_left = Signal()
# Sent with `user` and `email`, in the transaction that takes the address off their account.
address_removed = Signal()
# Sent with `email`, which has no account. A receiver returns whether it may make one.
welcome_asked = Signal()
# Sent with a `path` on this site. A receiver returns whether it is a join link that takes players.
join_link_asked = Signal()
