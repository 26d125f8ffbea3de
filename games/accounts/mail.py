from django.core.mail import EmailMessage
from django.utils.translation import gettext as _

from games.accounts.models import Ticket
from games.outbox.letters import letter
from games.outbox.queue import renders


@renders("sign_in")
def sign_in(ticket: int) -> EmailMessage | None:
    found = Ticket.objects.filter(pk=ticket).first()
    if not (found and found.is_open):
        return None
    subject = _("Sign in to Splendor Post: your code is %(code)s") % {"code": found.code}
    return letter(found.email, subject, "sign_in", {"code": found.code, "link": found.link})
