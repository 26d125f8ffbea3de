"""Players that take the view of the seat on turn and give a legal move."""

from games.bots.easy_player import easy
from games.bots.master_player import master
from games.bots.strong_player import strong

__all__ = ["easy", "master", "strong"]
