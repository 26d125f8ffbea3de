"""The REST API of leagues and seasons."""
