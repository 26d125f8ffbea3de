from django.dispatch import Signal

# Sent with `game_id` after the commit that finished or cancelled a game. A crash can lose it,
# so a receiver also needs a sweep.
game_ended = Signal()
