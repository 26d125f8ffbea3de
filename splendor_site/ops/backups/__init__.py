"""Backups: a zip file with a manifest, and a file of JSON lines for each table.

Rows are read and written through the historical models of the backup's own migrations. So a later
release restores to that state, and then migrates forward.
"""
