"""Actions on a ladder: challenges, moving and pausing players, and automatic upkeep."""
