"""The record of a failing engine subprocess."""

from django.db import models


class EngineFault(models.Model):
    """The one row that exists while the engine's process fails."""

    failing_since = models.DateTimeField()
    retry_at = models.DateTimeField()
    error = models.CharField(max_length=300)

    def __str__(self) -> str:
        return self.error
