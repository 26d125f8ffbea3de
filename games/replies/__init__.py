"""Receive incoming email, parse it, carry out its commands and queue the answer."""
