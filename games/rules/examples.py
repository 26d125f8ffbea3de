"""Example moves to suggest in error messages."""

from collections.abc import Sequence

from games.rules.choices import completions, legal_actions
from games.rules.moves import Action, Move
from games.rules.notation import write_move
from games.rules.tabletop import Tabletop
from splendor_site.core.i18n import gettext as _


def quoted(move: Move) -> str:
    """Return the move in quotation marks.

    `read_move` refuses those, so an example that is quoted back in an email is never played.
    """
    return f'"{write_move(move)}"'


def suggestion(table: Tabletop, similar: Sequence[Action] = ()) -> str:
    """A sentence with a legal move in it, made from one of the `similar` actions if any."""
    action = (similar or legal_actions(table))[0]
    return _("You could play %(move)s.") % {"move": quoted(completions(table, action)[0])}
