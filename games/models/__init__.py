from games.models.events import Event
from games.models.game import Game, Seat
from games.models.log import LogEntry, Via
from games.models.talk import Remark
from games.models.terms import Terms

__all__ = ["Event", "Game", "LogEntry", "Remark", "Seat", "Terms", "Via"]
