"""Game reviews, playing on from a position, and the daily puzzle."""
