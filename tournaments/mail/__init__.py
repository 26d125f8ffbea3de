"""The renderers of league emails. None includes a seat's link, which only game emails carry."""

from tournaments.mail import invitations, organizers, players, reports, weekly

__all__ = ["invitations", "organizers", "players", "reports", "weekly"]
