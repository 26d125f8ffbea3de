"""Signals that games send. Calls that need a return value go through `games.hooks`."""

from django.dispatch import Signal

# Sent with `game_id` after the commit that finished or cancelled a game. A crash can lose it,
# so a receiver must also check periodically for games that it missed.
game_ended = Signal()
# Sent in the transaction in which a player reports table talk.
talk_reported = Signal()
# Sent with `now`, in the transaction that undoes a jump of the system clock.
clock_corrected = Signal()
