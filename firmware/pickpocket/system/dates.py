"""Counting days."""


def day_number(year: int, month: int, day: int) -> int:
    """Days since a fixed one. It holds from 1901 to 2099, in which every fourth year is a leap."""
    year, month = (year - 1, month + 9) if month < 3 else (year, month - 3)
    return year * 1461 // 4 + (153 * month + 2) // 5 + day
