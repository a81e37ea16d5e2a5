"""Confetti, for whoever has done well."""

from pickpocket.ui.colours import CLEAR, SEATS
from pickpocket.ui.motion import WHOLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.ui.canvas import Canvas, Rect

_PIECES = 10


def confetti(c: "Canvas", rect: "Rect", part: int) -> None:
    """An area of its own. What comes after it must be CLEAR, so that it falls behind the text."""
    if not c.area(rect, part, CLEAR) or part == WHOLE:
        return
    x, y, width, height = rect
    for piece in range(_PIECES):
        fallen = (
            part * (height + piece * 7 % 5 * height // 4) * 3 // (2 * WHOLE) - piece * 3 % 7 * 12
        )
        sway = abs((part + piece * 19) % 48 - 24) // 2
        left = x + (2 * piece + 1) * width // (2 * _PIECES) + sway - 6
        flat = (part // 8 + piece) % 2
        top = y + max(-8, min(fallen, height))
        c.fill(left, top, 3 + 3 * flat, 6 - 3 * flat, SEATS[piece % len(SEATS)])
