"""The device-code flow: the operator signs in to Microsoft in any browser, while `setup` waits."""

import math
import time

from splendor_site.mail.oauth import endpoints, tokens
from splendor_site.mail.oauth.grants import Grant, OAuthError, SignInNeeded, Unavailable
from splendor_site.ops.setup.questions import say

SLOWER = 5  # Seconds, as RFC 8628 asks.
AGAIN = "Run `splendor setup --sign-in` for a new code."
EXPIRED = f"The code expired before anyone signed in. {AGAIN}"
DECLINED = f"The sign-in was declined. {AGAIN}"
ENDINGS = {"expired_token": EXPIRED, "authorization_declined": DECLINED, "access_denied": DECLINED}


def unless_signed_in(grant: Grant) -> None:
    try:
        tokens.access_token(grant)
    except SignInNeeded:
        sign_in(grant)


def sign_in(grant: Grant) -> None:
    """Run the flow and store the new tokens. The old ones are kept if it fails."""
    try:
        code = endpoints.new_code(grant)
        user = grant.users.get("imap") or grant.users["smtp"]
        say(f"\nOpen {code.address} in any browser, and enter the code {code.user_code}")
        say(f"Sign in as {user}. Waiting up to {math.ceil(code.seconds / 60)} minutes...")
        issued = _await_tokens(grant, code)
    except endpoints.Denied as denied:
        raise OAuthError(
            ENDINGS.get(denied.code)
            or f"Microsoft refused the sign-in: {denied}\nCheck the client id and the tenant, and "
            "that the application allows public client flows. Then run `splendor setup` again."
        ) from denied
    if not issued.refresh_token:
        raise OAuthError(
            "Microsoft gave no refresh token, so the site could not stay signed in. Give the "
            f"application the permission offline_access. {AGAIN}"
        )
    tokens.save(grant, issued)
    say("Signed in.")


def _await_tokens(grant: Grant, code: endpoints.Code) -> endpoints.Issued:
    interval, give_up = max(code.interval, 1), time.time() + code.seconds
    ending = EXPIRED
    while time.time() < give_up:
        time.sleep(interval)
        try:
            return endpoints.redeem(grant, code)
        except Unavailable as error:  # Keep polling: the code stays valid through an outage.
            ending = f"{error} {AGAIN}"
        except endpoints.Denied as denied:
            if denied.code not in {"authorization_pending", "slow_down"}:
                raise
            ending = EXPIRED
            interval += SLOWER * (denied.code == "slow_down")
    raise OAuthError(ending)
