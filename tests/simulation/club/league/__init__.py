"""A second kind of life: a league whose mail works, and whose people do anything at any time.

To add to it, write one function:

    whims/     under `@whim`, for something that an organizer or a player may do
    checks/    under `@check`, for something that must hold of a season at rest
"""
