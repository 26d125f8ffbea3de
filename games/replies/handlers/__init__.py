"""Carry out what a parsed reply asks for."""
