"""A workaround that makes deep call stacks about a quarter faster.

CPython keeps frames in chunks of 16 kB. It maps a new chunk when a call crosses the end of one,
and unmaps it on return, so a loop at that depth makes two system calls each time round. A frame
that is just over 1 MB gets a chunk of 2 MB, and all calls below it fit into the rest.
"""

SLOTS = 2**17 + 1  # Of 8 bytes each.


def call_in_large_chunk(function, *args, **kwargs):
    return function(*args, **kwargs)


call_in_large_chunk.__code__ = call_in_large_chunk.__code__.replace(co_stacksize=SLOTS)
