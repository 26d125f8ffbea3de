"""The renderers of league emails. None includes a seat's link, which only game emails carry."""

from tournaments.mail import fair_play, invitations, messages, organizers, players, reports, weekly

__all__ = ["fair_play", "invitations", "messages", "organizers", "players", "reports", "weekly"]
