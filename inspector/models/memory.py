"""Gives freed memory back to the system."""

import ctypes
import sys
from contextlib import suppress


def release_freed_memory() -> None:
    """glibc keeps what the pictures of closed games have left, in each thread's own pool."""
    if sys.platform == "linux":
        # Other C libraries lack the function, and need none.
        with suppress(OSError, AttributeError):
            ctypes.CDLL(None).malloc_trim(0)
