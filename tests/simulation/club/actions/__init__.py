"""What people do. Importing a module registers its actions."""

from tests.simulation.club.actions import organizers, players, staff, turns
from tests.simulation.club.actions.choosing import plan

__all__ = ["organizers", "plan", "players", "staff", "turns"]
