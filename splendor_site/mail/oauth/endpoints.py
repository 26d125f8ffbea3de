"""Requests to Microsoft's OAuth endpoints, and the validation of their responses."""

import re
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
from django.utils.translation import gettext as _

from splendor_site.mail.oauth.grants import Grant, OAuthError, Unavailable

TIMEOUT = 10
LONGEST = 400
TEMPORARY_ERRORS = {"temporarily_unavailable", "server_error"}


class Denied(OAuthError):
    """The server returned an OAuth error. The message is its description."""

    def __init__(self, code: str, said: str) -> None:
        super().__init__(said)
        self.code = code


class Code(NamedTuple):
    """A device code, with the code and the address that the operator needs to sign in."""

    device_code: str
    user_code: str
    address: str
    seconds: int
    interval: int


class Issued(NamedTuple):
    access_token: str
    refresh_token: str  # Empty if there is no new one.
    seconds: int


def new_code(grant: Grant) -> Code:
    """Start a device-code sign-in."""
    answer = _post(grant, "devicecode", scope=grant.scope)
    return Code(
        answer.word("device_code"),
        answer.word("user_code"),
        answer.word("verification_uri"),
        answer.seconds("expires_in"),
        answer.seconds("interval", default=5),
    )


def redeem(grant: Grant, code: Code) -> Issued:
    """Exchange a device code for tokens. Raises `Denied` until the operator has signed in."""
    kind = "urn:ietf:params:oauth:grant-type:device_code"
    return _post(grant, "token", grant_type=kind, device_code=code.device_code).issued()


def refresh(grant: Grant, token: str) -> Issued:
    form = {"grant_type": "refresh_token", "refresh_token": token, "scope": grant.scope}
    return _post(grant, "token", **form).issued()


class _Answer(NamedTuple):
    grant: Grant
    fields: dict[str, Any]

    def word(self, name: str) -> str:
        return self._matching(name, r"[!-~]+", self.fields.get(name))

    def seconds(self, name: str, default: int | None = None) -> int:
        return int(self._matching(name, r"[0-9]{1,9}", str(self.fields.get(name, default))))

    def issued(self) -> Issued:
        rotated = self.word("refresh_token") if self.fields.get("refresh_token") else ""
        return Issued(self.word("access_token"), rotated, self.seconds("expires_in"))

    def _matching(self, name: str, pattern: str, value: object) -> str:
        if not (isinstance(value, str) and re.fullmatch(pattern, value)):
            raise _unavailable(self.grant, _("its answer has no valid %s") % name)
        return value


def _post(grant: Grant, endpoint: str, **form: str) -> _Answer:
    try:
        with requests.Session() as session:
            session.trust_env = grant.authority.startswith("https:")  # No proxy may see a token.
            response = session.post(
                f"{grant.authority}/oauth2/v2.0/{endpoint}",
                {"client_id": grant.client_id, **form},
                timeout=TIMEOUT,
                allow_redirects=False,
            )
    except requests.RequestException as error:
        raise _unavailable(grant, _root_cause(error)) from error
    status, fields = response.status_code, _fields(response)
    if status == HTTPStatus.OK and "error" not in fields:
        return _Answer(grant, fields)
    code = str(fields.get("error") or "")
    is_busy = status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.TOO_MANY_REQUESTS
    if is_busy or not code or code in TEMPORARY_ERRORS:
        raise _unavailable(grant, f"HTTP {status}")
    said = str(fields.get("error_description") or code).partition("Trace ID:")[0]
    if secret := form.get("refresh_token") or form.get("device_code"):
        said = said.replace(secret, "[token]")
    raise Denied(code, " ".join(said.replace("\0", "").split())[:LONGEST])


def _fields(response: requests.Response) -> dict[str, Any]:
    try:
        fields = response.json()
    except ValueError:
        return {}
    return fields if isinstance(fields, dict) else {}


def _root_cause(error: BaseException) -> str:
    while cause := error.__cause__ or error.__context__:
        error = cause
    return getattr(error, "strerror", None) or str(error)[:LONGEST] or type(error).__name__


def _unavailable(grant: Grant, cause: str) -> Unavailable:
    sentence = _(
        "The sign-in server %(host)s gives no usable answer (%(cause)s). If this continues, check "
        "that your server can reach it."
    )
    return Unavailable(sentence % {"host": urlsplit(grant.authority).netloc, "cause": cause})
