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
    """They may overlap. Each is a run of modules in a row, taken down as far as it stays dark."""
    dark = [int(row.replace(DARK, "1").replace(LIGHT, "0"), 2) for row in rows] + [0]
    to_do = dark[:]
    for y in range(len(rows)):
        end, bit = len(rows), 1
        while to_do[y]:
            if to_do[y] & bit:
                run, width, beside, reach = bit, 1, bit << 1, 1
                while dark[y] & beside:  # as far as the last module that is still to do
                    reach += 1
                    if to_do[y] & beside:
                        run, width = (beside << 1) - bit, reach
                    beside <<= 1
                bottom = y
                while dark[bottom] & run == run:
                    to_do[bottom] &= ~run
                    bottom += 1
                yield end - width, y, width, bottom - y
            end, bit = end - 1, bit << 1
