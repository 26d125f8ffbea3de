"""Store a league's ruling, which overrides a game's result and leaves its log unchanged."""

from collections.abc import Collection

from games.models import Game, Ruling, Seat
from games.notifications.mail_kinds import GameMail
from splendor_site.mail.outbox import queue
from splendor_site.mail.outbox.models import Message

__all__ = ["Ruling", "overrule", "withdraw_result_emails"]


def overrule(game_id: int, ruling: Ruling | None) -> None:
    """Store the ruling. Pass None to restore the result as it was played."""
    Game.objects.filter(pk=game_id).update(stored_ruling=ruling and ruling.to_json())


def withdraw_result_emails(game_ids: Collection[int]) -> None:
    """Drop these games' unsent result emails, because the league tells the players itself."""
    seats = Seat.objects.filter(game__in=game_ids).values_list("pk", flat=True)
    topics = [queue.topic(seat=seat) for seat in seats]
    queue.withdraw(Message.objects.filter(kind=GameMail.RESULT, topic__in=topics))
