from django.dispatch import receiver

from games.signals import game_ended
from games.wake import wake


@receiver(game_ended)
def wake_sweep(**_: object) -> None:
    """The work is left to the task, so that the last move of a game is as quick as any."""
    wake("tournaments.sweep")
