"""The REST routes of an account."""
