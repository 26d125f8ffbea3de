"""A stamp is a random hidden field, by which a form sent twice differs from two like forms."""

import hashlib
import json
import re
import secrets

from django.http import HttpRequest, HttpResponse

FIELD = "form_stamp"
# What people typed is escaped, so only a template can have written this.
POST_FORM = re.compile(
    rb"""<form(?=\s)(?:"[^"]*"|'[^']*'|[^"'>])*?\smethod\s*=\s*(?:"post"|'post'|post\b)"""
    rb"""(?:"[^"]*"|'[^']*'|[^"'>])*>""",
    re.IGNORECASE,
)


def stamp(response: HttpResponse) -> None:
    if response.streaming or not response.get("Content-Type", "").startswith("text/html"):
        return
    # Without `autocomplete`, Firefox carries the old value over a reload.
    value = secrets.token_hex(16)
    field = f'<input type="hidden" name="{FIELD}" value="{value}" autocomplete="off">'.encode()
    response.content = POST_FORM.sub(lambda tag: tag[0] + field, response.content)


def digest_of(request: HttpRequest) -> str:
    """The same for the same stamp, address, fields, button and files."""
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            content = hashlib.sha256()
            for chunk in upload.chunks():
                content.update(chunk)
            upload.seek(0)
            files.append([name, upload.name, content.hexdigest()])
    sent = [request.get_full_path(), sorted(request.POST.lists()), files]
    return hashlib.sha256(json.dumps(sent).encode()).hexdigest()
