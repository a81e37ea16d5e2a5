"""The page's painter paints nothing: page/shapes.js reads the display list itself."""

from array import array

from pickpocket.ui.canvas import Canvas
from pickpocket.ui.font import FONTS
from pickpocket.ui.records import FIRST, NEW

_FRAME = "/frame"


class ListPainter:
    def __init__(self, width: int, height: int) -> None:
        self.canvas = Canvas(width, height)
        self.fonts: list[str] = []  # by their numbers in a list that the page has yet to take

    def send_slice(self) -> bool:
        """Lay the list out for the page. False if nothing has changed."""
        c = self.canvas
        if not any(c.changed):
            return False
        c.changed[:] = array("I", bytes(4 * len(c.changed)))
        with open(_FRAME, "wb") as file:
            file.write(memoryview(c.records)[FIRST : c.records[NEW]])
        self.fonts = [face.name for face in FONTS]
        return True
