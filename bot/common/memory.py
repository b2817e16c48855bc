"""Gives freed memory back to the system. glibc would keep over 100 MB that pictures have freed."""

import asyncio
import ctypes
import platform

M_ARENA_MAX = -8

_glibc = ctypes.CDLL("libc.so.6") if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Make threads allocate from one heap, which trimming can empty. Call it before any thread starts."""
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 1)


async def return_free_memory() -> None:
    if _glibc:
        await asyncio.to_thread(_glibc.malloc_trim, 0)
