"""The emails that games send. Importing a module registers its renderers with the outbox."""

from games.mail import answers, digest, invitations, notices, result, turn

__all__ = ["answers", "digest", "invitations", "notices", "result", "turn"]
