"""What sign-in needs to know from leagues, to decide who may create an account.

`accounts` may not import `tournaments`. So `tournaments.hooks` implements `SignUpHooks`, and that
app registers it at startup.
"""

from typing import Protocol


class SignUpHooks(Protocol):
    def may_sign_up(self, email: str) -> bool:
        """Return whether this address, which has no account, may create one uninvited."""

    def is_join_link(self, path: str) -> bool:
        """Return whether this path on the site is a join link that accepts players now."""


_sign_up: SignUpHooks


def register(hooks: SignUpHooks) -> None:
    global _sign_up  # noqa: PLW0603
    _sign_up = hooks


def sign_up() -> SignUpHooks:
    """Return the registered implementation."""
    return _sign_up
