"""The functions that change accounts."""
