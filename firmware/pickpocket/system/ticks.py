"""Arithmetic on millisecond ticks, which wrap at 2**30 like a board's `ticks_ms`."""

MASK = 0x3FFFFFFF

# The years in which a calendar is believed. Boards that lost power wake in 2000 or 2021.
FIRST_YEAR = 2026
LAST_YEAR = 2099


def elapsed(start: int, end: int) -> int:
    """Milliseconds from `start` to `end`: negative if `end` came first."""
    gap = (end - start) & MASK
    return gap if gap <= MASK >> 1 else gap - MASK - 1


def after(start: int, ms: int) -> int:
    return (start + ms) & MASK
