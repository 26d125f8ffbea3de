"""Keeping an access token at hand. One process renews it, and the others find the new one."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from django.utils.translation import gettext as _

from splendor_site.mail.oauth import endpoints, store
from splendor_site.mail.oauth.grants import Grant, SignInNeeded, TokenRefused, Unavailable
from splendor_site.mail.oauth.store import Kept

Session = TypeVar("Session")

# All in seconds.
EARLY = 300  # So that a connection rarely outlives its token.
RETRY = 30
REST = 300  # Microsoft throttles a client that keeps asking.

OF_THE_GRANT = {"invalid_grant", "interaction_required", "consent_required", "login_required"}


def log_in(grant: Grant, attempt: Callable[[str], Session]) -> Session:
    """A token can die early, so one that the mail server refuses is renewed and tried once more."""
    token = access_token(grant)
    try:
        return attempt(token)
    except TokenRefused:
        if (renewed := access_token(grant, refused=token)) == token:
            raise
    return attempt(renewed)


def access_token(grant: Grant, *, refused: str = "") -> str:
    if _will_do(kept := _read(grant), refused):
        return kept.access_token
    with store.locked(grant):
        if not _will_do(kept := _read(grant), refused):  # Or another process was quicker.
            store.write(grant, kept := _renewed(grant, kept, refused))
    if kept.denial:
        raise SignInNeeded(kept.denial)
    return kept.access_token


def keep(grant: Grant, issued: endpoints.Issued) -> None:
    """Start afresh, after somebody has signed in."""
    with store.locked(grant):
        store.write(grant, _kept(issued, issued.refresh_token))


def _read(grant: Grant) -> Kept:
    if (kept := store.read(grant)) is None:
        raise SignInNeeded(
            _(
                "The site is not signed in to Microsoft with its present settings. Run "
                "`splendor setup --sign-in`, and restart the site if the settings have changed."
            )
        )
    if kept.denial and _is_recent(kept.denied_at):
        raise SignInNeeded(kept.denial)
    return kept


def _will_do(kept: Kept, refused: str) -> bool:
    is_in_doubt = kept.access_token == refused and not _is_recent(kept.doubted_at)
    return time.time() < kept.renew_at and not (is_in_doubt or kept.denial)


def _is_recent(moment: float) -> bool:
    return 0 <= time.time() - moment < REST


def _renewed(grant: Grant, old: Kept, refused: str) -> Kept:
    is_refused = old.access_token == refused
    try:
        issued = endpoints.refresh(grant, old.refresh_token)
    except endpoints.Denied as denied:
        # The refresh token stays, since an administrator may undo whatever caused this.
        return replace(old, denial=_remedy(denied), denied_at=time.time())
    except Unavailable:
        if is_refused or old.denial or time.time() >= old.expires_at:
            raise
        return replace(old, renew_at=min(time.time() + RETRY, old.expires_at))
    new = _kept(issued, issued.refresh_token or old.refresh_token)
    return replace(new, doubted_at=time.time()) if is_refused else new


def _kept(issued: endpoints.Issued, refresh_token: str) -> Kept:
    expires_at = time.time() + issued.seconds
    renew_at = expires_at - min(EARLY, issued.seconds / 2)
    return Kept(refresh_token, issued.access_token, renew_at, expires_at)


def _remedy(denied: endpoints.Denied) -> str:
    if denied.code in OF_THE_GRANT:
        sentence = _(
            "The site's sign-in to Microsoft has expired or been revoked. Run "
            "`splendor setup --sign-in`. Microsoft said: %s"
        )
    else:
        sentence = _(
            "Microsoft refuses the site's application. Check MICROSOFT_CLIENT_ID, MICROSOFT_TENANT "
            "and the registration, then run `splendor setup --sign-in`. Microsoft said: %s"
        )
    return sentence % denied
