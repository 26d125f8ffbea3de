"""The template tags of leagues."""
