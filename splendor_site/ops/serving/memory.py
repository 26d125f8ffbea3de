"""Giving back the memory of work that a server does only as it starts."""

import ctypes
import gc
import platform


def give_back() -> None:
    """Migrations leave tens of megabytes, which glibc keeps for the main thread alone."""
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
