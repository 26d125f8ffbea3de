"""Incoming email, from its way in to the answer."""
