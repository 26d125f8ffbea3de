from email import policy

import pytest
from anymail.inbound import AnymailInboundMessage
from anymail.signals import AnymailInboundEvent, AnymailTrackingEvent, EventType, inbound, tracking

from splendor_site.mail.outbox import recipients
from splendor_site.mail.outbox.models import Message
from tests.support.games import fresh
from tests.support.replying import reply_to


def test_a_long_id_in_references_keeps_its_token(settings, game, sent):
    settings.REPLY_TOKENS_IN = "references"
    settings.DEFAULT_FROM_EMAIL = "play@a-club-with-a-rather-long-name.example.org"
    [mail] = sent()
    raw = reply_to(mail, "take red red").as_bytes(policy=policy.SMTP.clone(max_line_length=998))
    assert len(mail["Message-ID"]) > 77
    event = AnymailInboundEvent(
        event_type=EventType.INBOUND, message=AnymailInboundMessage.parse_raw_mime_bytes(raw)
    )
    inbound.send(None, event=event, esp_name="Postmark")
    assert fresh(game).turn == 2


@pytest.mark.parametrize(
    ("label", "said", "is_paused"),
    [
        ("HardBounce", "smtp;550 Zut alors", True),
        ("SoftBounce", "smtp;550 Zut alors", False),
        ("HardBounce", "smtp;554 Your IP is on a blocklist", False),
    ],
)
def test_a_providers_bounce_pauses_only_a_dead_address(ada, turn_mail, label, said, is_paused):
    facts = {"message_id": turn_mail["Message-ID"], "mta_response": said}
    event = AnymailTrackingEvent(event_type=EventType.BOUNCED, esp_event={"Type": label}, **facts)
    tracking.send(None, event=event, esp_name="Postmark")
    assert recipients.of(ada.email).is_reachable != is_paused
    assert Message.objects.get().state != "sent"


def test_a_provider_tells_of_a_delay_and_of_its_end(turn_mail):
    delays = []
    for kind in (EventType.DEFERRED, EventType.DELIVERED):
        event = AnymailTrackingEvent(event_type=kind, message_id=turn_mail["Message-ID"])
        tracking.send(None, event=event, esp_name="SendGrid")
        delays.append(bool(Message.objects.get(state="sent").delayed_at))
    assert delays == [True, False]
