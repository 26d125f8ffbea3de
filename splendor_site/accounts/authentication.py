"""REST authentication by `Authorization: Bearer TOKEN`."""

from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from splendor_site.accounts.models import ApiToken, User
from splendor_site.accounts.services import api_tokens


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        if not (header := request.headers.get("Authorization")):
            return None
        scheme, _space, key = header.strip().partition(" ")
        if scheme.lower() != "bearer":
            raise AuthenticationFailed(_("Send the header as `Authorization: Bearer TOKEN`."))
        if not (token := api_tokens.authenticate(key.strip())):
            raise AuthenticationFailed(_("This token is unknown, or has been revoked."))
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
