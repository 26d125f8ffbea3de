"""Parse a club's past results: guess each column's use, cross-check it, and ask if in doubt."""
