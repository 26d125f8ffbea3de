"""The simulated club on ordinary days: no faults, and the question how long games take."""
