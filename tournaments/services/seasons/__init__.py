"""Actions on a season: its settings, rounds, dates and stages."""
