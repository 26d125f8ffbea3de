"""Template tags and filters for game pages and emails."""
