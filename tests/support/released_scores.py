"""What a released `scores --csv` printed, within what it prints now."""

import csv


def as_released(printed):
    """Without Snaffle's rows and columns."""
    rows = csv.reader(printed.splitlines())
    return "".join(",".join(row[:10]) + "\n" for row in rows if row[2] != "snaffle")
