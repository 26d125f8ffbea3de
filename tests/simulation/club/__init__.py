"""A simulated club: the real site, among made-up people, mail servers and faults.

One seed gives one life. To add to it, write one function:

    actions/   under `@on_turn` or `@now_and_then`, for something that people do
    faults/    under `@fault`, for something that goes wrong
    checks/    under `@check`, for something that must hold

and list a new module in its folder's `__init__`. Draw all chance from `club.dice`, and
`club.note` what happens, which both counts it and puts it into a failure's trace.
"""
