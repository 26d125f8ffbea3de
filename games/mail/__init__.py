"""The mail that games send. Importing a module registers its renderers with the outbox."""

from games.mail import notices, turn

__all__ = ["notices", "turn"]
