"""The master bot's engine. See docs/engine.md.

Importing any of its modules loads a compiler, so a server leaves that to a child process.
"""
