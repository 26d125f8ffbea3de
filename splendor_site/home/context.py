from django.conf import settings
from django.http import HttpRequest

from games.accounts.web import viewer
from games.incoming import polling
from games.links import is_site_private
from games.outbox import holds, rationing
from splendor_site.home.mailbox import may_read_mailbox


def site(request: HttpRequest) -> dict[str, object]:
    user = viewer(request) if hasattr(request, "user") else None
    return {
        "demo": settings.DEMO,
        "sign_up_open": settings.SIGN_UP == "open",
        "has_mailbox": may_read_mailbox(user),
        "mail_hold": user and user.is_staff and holds.current(),
        "mail_rationed": user and user.is_staff and rationing.holds_turn_mail(),
        "imap_trouble": user and user.is_staff and polling.trouble(),
        "site_is_private": is_site_private(),
        "takes_replies": bool(settings.REPLY_ADDRESS),
    }
