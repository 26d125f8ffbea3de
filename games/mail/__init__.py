"""The mail that games send. Importing a module registers its renderers with the outbox."""

from games.mail import answers, digest, notices, turn

__all__ = ["answers", "digest", "notices", "turn"]
