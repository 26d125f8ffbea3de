"""The emails that games send. Importing a module registers its renderers with the outbox."""

from games.mail import answers, before_and_after, digest, notices, turn

__all__ = ["answers", "before_and_after", "digest", "notices", "turn"]
