"""The REST API for games, cards and nobles."""
