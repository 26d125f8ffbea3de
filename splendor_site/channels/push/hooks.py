"""The implementation of `games.notifications.push_hooks`."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone

from games.models import Seat
from games.notifications.push_hooks import PushHooks
from splendor_site.channels.push.models import Device, Push
from splendor_site.core.wake import wake


class WebPush(PushHooks):
    def enqueue_turns(self, seats: Sequence[Seat], at: datetime) -> set[Seat]:
        seats = [seat for seat in seats if seat.player and seat.player.has_had_push]
        if not seats:
            return set()
        by_player = defaultdict[int | None, list[Device]](list)
        for device in Device.objects.filter(player__in=[seat.player_id for seat in seats]):
            by_player[device.player_id].append(device)
        devices = {s: [d for d in by_player[s.player_id] if d.is_for(s)] for s in seats}
        pushes = [
            Push(seat=s, turn=s.game.turn, owed_at=at, due_at=at) for s in seats if devices[s]
        ]
        if Push.objects.bulk_create(pushes) and at <= timezone.now():
            wake("push.deliver")
        return {s for s in seats if any(not device.failing_since for device in devices[s])}

    def revoke_seat_links(self, seats: Sequence[Seat]) -> None:
        Device.objects.filter(seat__in=seats).delete()

    def revoke_player_link(self, player_id: int | None) -> None:
        Device.objects.filter(player=player_id, by_link=True).delete()
