"""Queries about leagues. They write nothing."""
