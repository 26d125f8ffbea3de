"""Sending and parsing email. It knows no game."""
