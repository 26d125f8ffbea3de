"""Track which players have the board in view, with a lease that the open page renews."""

from datetime import timedelta

from django.utils import timezone

from games.models import Game, Seat

LEASE = timedelta(seconds=45)
RENEWED_AFTER = timedelta(seconds=20)
GRACE = timedelta(seconds=5)  # A page that is only reloading still counts as in view.


def is_wanted(seat: Seat) -> bool:
    """Return whether this seat's open page should renew its lease now."""
    is_fresh = seat.in_view_until and seat.in_view_until > timezone.now() + LEASE - RENEWED_AFTER
    return not is_fresh and seat in _playing(seat.game)


def arrive(seat: Seat) -> None:
    if is_wanted(seat):
        Seat.objects.filter(pk=seat.pk).update(in_view_until=timezone.now() + LEASE)


def leave(seat: Seat) -> None:
    soon = timezone.now() + GRACE
    if seat.in_view_until and seat.in_view_until > soon:
        Seat.objects.filter(pk=seat.pk).update(in_view_until=soon)


def company(game: Game, you: Seat | None) -> list[Seat]:
    """Return the other players who have the board in view, but only if `you` has it in view too."""
    present = [seat for seat in game.lineup if seat.has_board_in_view]
    if len(present) > 1:
        playing = _playing(game)
        present = [seat for seat in present if seat in playing]
    return [seat for seat in present if seat != you] if you in present else []


def _playing(game: Game) -> list[Seat]:
    if not game.is_active:
        return []
    gone = game.position().departed
    return [seat for seat in game.lineup if seat.player_id and seat.index not in gone]
