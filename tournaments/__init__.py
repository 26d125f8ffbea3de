"""Leagues and their seasons. A season is a `Tournament`."""
