"""A form's stamp: a random hidden field that tells a repeat from a new, identical submission."""

import hashlib
import json
import secrets

from django.http import HttpRequest
from django.utils.html import format_html

FIELD = "form_stamp"


def context(request: HttpRequest) -> dict[str, str]:
    """Give templates `{{ form_stamp }}`, which every POST form must contain."""
    # Without `autocomplete`, Firefox carries the old value over a reload.
    html = '<input type="hidden" name="{}" value="{}" autocomplete="off">'
    return {"form_stamp": format_html(html, FIELD, secrets.token_hex(16))}


def digest_of(request: HttpRequest) -> str:
    """Return a hash of the request's URL, fields (with the stamp and the button) and files."""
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
