"""Putting a `Sight` into words and pieces, for pages and mail alike."""
