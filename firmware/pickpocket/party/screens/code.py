"""A QR code on the screen, in few enough rectangles for the display list."""

from pickpocket.party.qr import DARK, LIGHT
from pickpocket.ui.colours import BLACK, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from pickpocket.ui.canvas import Canvas, Rect

_QUIET = 4  # modules on each side


def draw_code(c: "Canvas", rect: "Rect", rows: "Sequence[str]") -> None:
    """On the largest white square in the middle of `rect`, which lies in the open area.

    Up to 53 characters take about 150 records and 37 modules across; up to 78, 200 and 41.
    """
    side = min(rect[2], rect[3])
    left, top = rect[0] + (rect[2] - side) // 2, rect[1] + (rect[3] - side) // 2
    c.fill(left, top, side, side, WHITE)
    scale = side // (len(rows) + 2 * _QUIET)
    if scale < 2:
        c.overflow("a QR code")
    margin = (side - len(rows) * scale) // 2
    left, top = left + margin, top + margin
    for x, y, width, height in _dark_blocks(rows):
        c.fill(left + x * scale, top + y * scale, width * scale, height * scale, BLACK)


def _dark_blocks(rows: "Sequence[str]") -> "Iterator[Rect]":
    """They may overlap. Each is the best of three that cover the first module still to do."""
    to_do = list(rows)
    for y, row in enumerate(rows):
        while (x := to_do[y].find(DARK)) >= 0:
            first, last = row.rfind(LIGHT, 0, x) + 1, (row + LIGHT).find(LIGHT, x)
            best = (0, 0, 0, 0)
            for start, end in ((first, last), (x, last), (x, x + 1)):
                bottom, gain = y, 0
                while bottom < len(rows) and rows[bottom].find(LIGHT, start, end) < 0:
                    gain += to_do[bottom].count(DARK, start, end)
                    bottom += 1
                best = max(best, (gain, start, end, bottom))
            _, start, end, bottom = best
            for line in range(y, bottom):
                to_do[line] = to_do[line][:start] + LIGHT * (end - start) + to_do[line][end:]
            yield start, y, end - start, bottom - y
