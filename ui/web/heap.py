"""Having glibc give freed memory back to the system."""

import ctypes
import platform

_M_TRIM_THRESHOLD = -1
_KEPT = 1 << 19
"""Enough to compress a page without asking the system again."""


def keep_little_spare() -> None:
    """Unless told, glibc lets each thread keep twice the largest block ever freed: a key's 7 MB."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, _KEPT)
