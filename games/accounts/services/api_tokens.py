import secrets
from datetime import timedelta

from django.utils import timezone

from games.accounts.models import ApiToken, User

LAST_USE_PRECISION = timedelta(minutes=5)  # Spares most requests a write.


def issue(user: User, name: str) -> str:
    """Make a token and return its key, which cannot be seen again."""
    key = f"splendor_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, name=name, digest=ApiToken.digest_of(key))
    return key


def revoke(token: ApiToken) -> None:
    token.delete()


def authenticate(key: str) -> ApiToken | None:
    tokens = ApiToken.objects.select_related("user").filter(user__is_active=True)
    token = tokens.filter(digest=ApiToken.digest_of(key)).first()
    now = timezone.now()
    if token and (not token.last_used_at or now - token.last_used_at > LAST_USE_PRECISION):
        ApiToken.objects.filter(pk=token.pk).update(last_used_at=now)
    return token
