from games.models.events import Event
from games.models.game import Game, Seat
from games.models.log import LogEntry, Via
from games.models.polling import Bookmark
from games.models.reply import Reply
from games.models.talk import Remark
from games.models.terms import Terms

__all__ = ["Bookmark", "Event", "Game", "LogEntry", "Remark", "Reply", "Seat", "Terms", "Via"]
