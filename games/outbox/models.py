import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.links import Linked, absolute


class Priority(models.IntegerChoices):
    """Lower leaves first."""

    SIGN_IN = 0
    AWAITED = 1, "someone is waiting for it"
    RECEIPT = 2
    TURN = 3
    BULK = 4


class Message(models.Model):
    """A promise to send something. What it says is decided when it leaves."""

    class State(models.TextChoices):
        PENDING = "pending"
        SENT = "sent"
        DROPPED = "dropped"
        FAILED = "failed"

    kind = models.CharField(max_length=40)
    ids = models.JSONField(default=dict)
    topic = models.CharField(max_length=40, db_index=True, help_text="Its first id: seat:12.")
    priority = models.PositiveSmallIntegerField(choices=Priority)
    # The Message-ID is made from this, so a resend is recognisably the same mail.
    key = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    settled_at = models.DateTimeField(null=True, blank=True, db_index=True)
    released_at = models.DateTimeField(
        null=True, blank=True, help_text="When it first left, or met a fault at the far end."
    )
    recipient = models.EmailField(blank=True)
    error = models.TextField(blank=True)
    fingerprint = models.TextField(blank=True, help_text="Recognises a quote of it in a reply.")
    provider_id = models.CharField(max_length=250, blank=True, help_text="From an HTTPS API.")

    class Meta:
        indexes = [
            models.Index(
                fields=["priority", "due_at"],
                condition=models.Q(state="pending"),
                name="outbox_pending",
            ),
            models.Index(
                fields=["provider_id"], condition=~models.Q(provider_id=""), name="outbox_provider"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class Recipient(Linked):
    """An address that we have mailed. Once stopped or bounced, it gets only what it asks for."""

    email = models.EmailField(unique=True)
    stopped_at = models.DateTimeField(null=True, blank=True)
    bounced_at = models.DateTimeField(null=True, blank=True)
    bounce = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return self.email

    @property
    def is_reachable(self) -> bool:
        return not (self.stopped_at or self.bounced_at)

    @property
    def unsubscribe_link(self) -> str:
        return absolute(reverse("unsubscribe", args=[self.token]))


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
