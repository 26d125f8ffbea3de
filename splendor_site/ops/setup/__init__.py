"""The parts of `splendor setup`."""
