"""The REST endpoints for accounts, players and tokens."""
