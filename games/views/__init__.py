"""The web pages of games."""
