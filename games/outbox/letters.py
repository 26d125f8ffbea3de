"""Writing a mail from a pair of templates."""

from collections.abc import Mapping

import css_inline
from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string

_inliner = css_inline.CSSInliner(load_remote_stylesheets=False)


def letter(
    to: str, subject: str, template: str, context: Mapping[str, object]
) -> EmailMultiAlternatives:
    """A mail with the parts `mail/TEMPLATE.txt` and `mail/TEMPLATE.html`."""
    subject = header_text(subject)
    context = {"subject": subject, "site_url": settings.SITE_URL, **context}
    text = render_to_string(f"mail/{template}.txt", context).strip() + "\n"
    html = _inliner.inline(render_to_string(f"mail/{template}.html", context))
    mail = EmailMultiAlternatives(subject, text, to=[to])
    mail.attach_alternative(html, "text/html")
    return mail


def header_text(text: str) -> str:
    """One line, in which nothing that a user wrote can pass for an RFC 2047 encoded word."""
    return " ".join(text.split()).replace("=?", "=\N{WORD JOINER}?")
