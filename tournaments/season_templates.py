"""Ready-made settings for seasons that follow a well-known event."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class SeasonTemplate(NamedTuple):
    name: str
    title: StrOrPromise
    summary: StrOrPromise
    guide: str  # Its page of the manual.
    settings: Mapping[str, Any]

    def with_changes(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Return its settings with these in their place. Points are replaced by table size."""
        chosen = deepcopy({**self.settings, **changes})
        if "points" in chosen:
            chosen["points"] = deepcopy(self.settings.get("points", {})) | chosen["points"]
        return chosen


BY_EMAIL = SeasonTemplate(
    "bpa_email",
    _("Play-by-email championship"),
    _(
        "Like the Boardgame Players Association's. For 24 or more players: three phases of about "
        "two months, each with three games at once."
    ),
    "run-an-email-championship",
    {
        "format": "heats",
        "table_size": 4,
        "phases": [{"games": 3, "advance": 16}, {"games": 3, "advance": 4}, {"games": 3}],
        "min_players": 24,
        "auto_rounds": True,
        "points": {"2": [1000, 100], "3": [1000, 100, 10], "4": [1000, 100, 10, 1]},
        "bye_points": 100,
        "slow_play_hours": 24,
        "slow_play_points": 100,
    },
)
IN_PERSON = SeasonTemplate(
    "wbc",
    _("Convention heats, in person"),
    _(
        "Like Splendor at the World Boardgaming Championships. Players enter any of three heats. "
        "Then come quarter-finals, semi-finals and a final."
    ),
    "run-convention-heats",
    {
        "format": "heats",
        "table_size": 4,
        "in_person": True,
        "phases": [
            {"games": 3, "advance": 27, "guaranteed_wins": 2, "larger_fields": [36, 48, 64]},
            {"games": 1, "table_size": 3, "winners_advance": True},
            {"games": 1, "table_size": 3, "winners_advance": True},
            {"games": 1},
        ],
        "auto_rounds": False,  # The organizer first says who is present.
        "rank_by_wins": True,
        "tie_breaks": ["percent_of_winner", "opponents_strength", "head_to_head"],
    },
)
CUP = SeasonTemplate(
    "cup",
    _("Cup of two-player matches"),
    _("A knockout. Each match is the best of three games, and the first two run at once."),
    "run-a-cup",
    {
        "format": "knockout",
        "table_size": 2,
        "match_games": 3,
        "two_at_once": True,
        "auto_rounds": True,
    },
)
TEMPLATES = {each.name: each for each in (BY_EMAIL, IN_PERSON, CUP)}
