from django.db import models
from django.utils import timezone


class SentForm(models.Model):
    """What came of a form that changed something. Neither its fields nor any page is kept."""

    digest = models.CharField(max_length=64, unique=True, help_text="Of its address and fields.")
    at = models.DateTimeField(default=timezone.now, db_index=True)
    location = models.TextField(blank=True, help_text="Empty if a page was the answer.")
    messages = models.JSONField(default=list)
    session_key = models.CharField(max_length=40, blank=True, help_text="If it began a session.")
    browser = models.CharField(max_length=64, blank=True, help_text="A hash of its CSRF cookie.")

    def __str__(self) -> str:
        return self.digest
