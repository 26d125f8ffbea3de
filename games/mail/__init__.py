"""The emails that games send. Importing a module registers its renderers with the outbox."""

from games.mail import answers, digest, invitations, notices, turn

__all__ = ["answers", "digest", "invitations", "notices", "turn"]
