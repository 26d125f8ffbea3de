"""The renderers of league emails. Only a reminder includes the links of a player's seats."""

from tournaments.mail import (
    fair_play,
    invitations,
    messages,
    organizers,
    players,
    reminders,
    reports,
    weekly,
)

__all__ = [
    "fair_play",
    "invitations",
    "messages",
    "organizers",
    "players",
    "reminders",
    "reports",
    "weekly",
]
