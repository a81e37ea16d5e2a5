"""The two buttons under a question."""

from pickpocket.ui.colours import GREEN, NIGHT, RED, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.ui.canvas import Canvas


def yes_no(c: "Canvas", yes: str, no: str) -> int:
    """Draw two buttons along the bottom, and return their top."""
    height = 18 if c.compact else 32
    top, width = c.height - height - 4, c.width // 2 - 12
    for x, code, label, colour in ((8, "Y", yes, GREEN), (width + 16, "N", no, RED)):
        c.box(x, top, width, height, colour)
        c.write(label, (x, top, width, height), NIGHT if code == "Y" else WHITE, c.heading)
        c.button((x, top, width, height), code)
    return top
