"""What the site asks Microsoft for, and the ways in which that fails."""

from pathlib import Path
from typing import NamedTuple

SCOPES = {
    "imap": "https://outlook.office.com/IMAP.AccessAsUser.All",
    "smtp": "https://outlook.office.com/SMTP.Send",
}


class Grant(NamedTuple):
    authority: str  # The sign-in server's address, with the tenant.
    client_id: str
    users: dict[str, str]  # For each protocol that logs in with a token.
    file: Path

    @property
    def scope(self) -> str:
        return " ".join([*(SCOPES[name] for name in sorted(self.users)), "offline_access"])

    @property
    def key(self) -> str:
        """Tokens are kept under this, so that they never go to another server or application."""
        users = (f"{name}:{user.lower()}" for name, user in sorted(self.users.items()))
        return " ".join([self.authority.lower(), self.client_id.lower(), *users])


class OAuthError(Exception):
    """Always the site's own fault. Its words name the remedy, and hold no token."""


class Unavailable(OAuthError):
    """The sign-in server gave no usable answer."""


class SignInNeeded(OAuthError):
    pass


class TokenRefused(OAuthError):
    """By a mail server."""
