"""The whole site in one file: a zip with a manifest, and a file of JSON lines for each table.

Rows are read and written through the models as they were at the backup's own migrations, so a later
release restores to that state and then migrates forward.
"""
