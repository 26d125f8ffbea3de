from django.dispatch import Signal

# Sent with `game_id` after the commit that finished or cancelled a game. A crash can lose it,
# so a receiver also needs a sweep.
game_ended = Signal()

# Sent with `user`, in the transaction that changed it.
zone_changed = Signal()
# Sent with `user` when their mail has a new way to them, in the transaction that opened it.
address_changed = Signal()
# Sent with `user` when their mail goes elsewhere. The old mailbox may no longer be theirs.
address_left = Signal()
# Sent with `user` and `email`, in the transaction that takes the address off their account.
address_removed = Signal()
# Sent when mail keeps failing. With `needs_probe`, only other mail can show whose fault that is.
mail_stuck = Signal()
# Sent with `user`. A receiver returns the ids of the terms under which games may start for them.
terms_asked = Signal()
# Sent with `email`, which has no account. A receiver returns whether it may make one.
welcome_asked = Signal()
# Sent with a `path` on this site. A receiver returns whether it is a join link that takes players.
join_link_asked = Signal()
# Sent with the ids of `games`. A receiver returns the first `Stop` of each that has one.
stops_asked = Signal()
# Sent with the `seat` of a finished game. A receiver returns its `Aftermath`.
aftermath_asked = Signal()
# Sent with an `Errand` from a reply. A receiver does it and returns the answer, or refuses.
errand_given = Signal()
# Sent in the transaction in which a player reports table talk.
talk_reported = Signal()
# Sent with `now`, in the transaction that undoes a jump of the system clock.
clock_corrected = Signal()
