from django.conf import settings
from django.http import HttpRequest

from games.accounts.web import viewer
from games.outbox.delivery import current_hold
from splendor_site.home.mailbox import may_read_mailbox


def site(request: HttpRequest) -> dict[str, object]:
    user = viewer(request) if hasattr(request, "user") else None
    return {
        "demo": settings.DEMO,
        "sign_up_open": settings.SIGN_UP == "open",
        "has_mailbox": may_read_mailbox(user),
        "mail_hold": current_hold() if user and user.is_staff else None,
    }
