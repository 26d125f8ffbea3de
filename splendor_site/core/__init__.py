"""Shared code that knows nothing about games, leagues or email."""
