"""The forms of league and season pages."""
