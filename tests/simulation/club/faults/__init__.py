"""What goes wrong. Importing a module registers its faults."""

from tests.simulation.club.faults import addresses, outsiders, receiving, sending
from tests.simulation.club.faults.striking import FAULTS, plan

__all__ = ["FAULTS", "addresses", "outsiders", "plan", "receiving", "sending"]
