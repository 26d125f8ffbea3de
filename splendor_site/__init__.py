"""The Django project: settings, URLs, and the packages that games and leagues share."""

import os

# Set here so that it applies to every entry point: the command, Celery and any WSGI server.
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "splendor_site.settings")
