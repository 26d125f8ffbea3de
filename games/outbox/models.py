import uuid

from django.db import models
from django.utils import timezone


class Priority(models.IntegerChoices):
    """Lower leaves first."""

    AWAITED = 0, "someone is waiting for it"
    TURN = 1
    BULK = 2


class Message(models.Model):
    """A promise to send something. What it says is decided when it leaves."""

    class State(models.TextChoices):
        PENDING = "pending"
        SENT = "sent"
        DROPPED = "dropped"
        FAILED = "failed"

    kind = models.CharField(max_length=40)
    ids = models.JSONField(default=dict)
    priority = models.PositiveSmallIntegerField(choices=Priority)
    # The Message-ID is made from this, so a resend is recognisably the same mail.
    key = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    settled_at = models.DateTimeField(null=True, blank=True)
    recipient = models.EmailField(blank=True)
    error = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["priority", "due_at"],
                condition=models.Q(state="pending"),
                name="outbox_pending",
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class Hold(models.Model):
    """A stretch of time in which the mail server took no mail from us."""

    began_at = models.DateTimeField(default=timezone.now)
    retry_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True, db_index=True)
    reason = models.TextField()

    def __str__(self) -> str:
        return self.reason


class MailboxItem(models.Model):
    """A mail kept for the mailbox page, on a site that has no mail server."""

    recipient = models.EmailField()
    subject = models.TextField()
    text = models.TextField()
    html = models.TextField()
    headers = models.JSONField(default=dict)
    sent_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.subject
