"""Reading leagues."""
