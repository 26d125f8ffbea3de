from django.dispatch import Signal

# Sent with `game_id` after the commit that finished or cancelled a game. A crash can lose it,
# so a receiver also needs a sweep.
game_ended = Signal()

# Sent with `user`. A receiver returns the ids of the terms under which games may start for them.
terms_asked = Signal()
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
