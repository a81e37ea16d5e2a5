"""Lists to choose from."""

from pickpocket.ui.canvas import LEFT, RIGHT
from pickpocket.ui.colours import CYAN, MIST, NIGHT, PANEL, SLATE, WHITE, YELLOW
from pickpocket.ui.font import font
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.app import App
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas, Rect

# The height of the explanation; a row's least and most; and the least that takes a heading's font.
_LAYOUTS = ((32, 22, 38, 29), (24, 15, 26, 18))
_ARROW = 10  # pixels


class Menu(Screen):
    """A subclass gives `count`, `row` and `choose`; by default the rows are the texts in `names`.

    Choosing the row `name` then runs the method `on_name` as a job.
    """

    hints: "Sequence[str]" = ("UPDOWN move", "ENTER choose", "BREAK back")
    names: "Sequence[str]" = ()
    explained = False  # whether a line under the list explains the row: the text `name_about`

    def __init__(self, app: "App", title: str) -> None:
        super().__init__(app)
        self.title = title
        self.note = ""
        self.index = 0

    def count(self) -> int:
        return len(self.names)

    def row(self, index: int) -> "tuple[str, str]":
        """Its label, and its value or "". One that the arrows change is given as "← value →"."""
        return self.say(self.names[index]), ""

    def about(self) -> str:
        return self.say(self.names[self.index] + "_about")

    def choose(self, index: int) -> None:
        self.screens.soon(getattr(self, "on_" + self.names[index]))

    def keys_to(self, index: int) -> "list[str]":
        return ["DOWN"] * (index - self.index) + ["UP"] * (self.index - index) + ["ENTER"]

    def back(self) -> None:
        self.screens.pop()

    def key(self, key: "Key") -> None:
        if key.nav == "BREAK":
            self.back()
        elif self.count() and key.nav in ("UP", "DOWN"):
            self.index = (self.index + (1 if key.nav == "DOWN" else -1)) % self.count()
        elif self.count() and key.nav == "ENTER":
            self.choose(self.index)

    def draw(self, c: "Canvas") -> None:
        _, top, width, room = heading(c, self.title, self.note)
        height, least, most, _ = _LAYOUTS[c.layout]
        if self.explained:
            room -= height
            about = self.about()
            if c.area((0, top + room, width, height), about):
                c.write(about, (6, top + room, width - 12, height), MIST, c.small)
        count = self.count()
        shown = max(1, min(count, room // least))
        pitch = min(room // shown, most)
        first = self.index // shown * shown
        for index in range(first, first + shown):
            rect = (4, top + 2 + (index - first) * pitch, width - 12, pitch - 2)
            row = self.row(index) if index < count else None
            if c.area(rect, (row, index == self.index)) and row:
                self._draw_row(c, rect, row, index)
        if c.area((width - 6, top + 2, 4, room - 4), (first, count)) and count > shown:
            pages = -(-count // shown)
            c.fill(width - 5, top + 2, 2, room - 4, SLATE)
            y = top + 2 + (room - 4) * (first // shown) // pages
            c.fill(width - 6, y, 4, (room - 4) // pages, MIST)

    def _draw_row(self, c: "Canvas", rect: "Rect", row: "tuple[str, str]", index: int) -> None:
        x, y, width, height = rect
        label, value = row
        chosen = index == self.index
        fonts = c.heading if height >= _LAYOUTS[c.layout][3] else c.body
        c.box(x, y, width, height, CYAN if chosen else PANEL)
        used = min(font(c.body[0]).width(value), width // 2) + 4 if value else 0
        steps = value.startswith("←")
        if steps:  # the arrows keep their places, whatever lies between them
            used = width * 2 // 5
        c.write(
            label, (x + 6, y, width - 12 - used, height), NIGHT if chosen else WHITE, fonts, LEFT
        )
        x += width - 6 - used
        ink = NIGHT if chosen else YELLOW
        if steps:
            c.write("←", (x, y, _ARROW, height), ink, c.body, LEFT)
            c.write(value[2:-2], (x + _ARROW, y, used - 2 * _ARROW, height), ink, c.body)
            c.write("→", (x + used - _ARROW, y, _ARROW, height), ink, c.body, RIGHT)
        elif used:
            c.write(value, (x, y, used, height), ink, c.body, RIGHT)
        if c.takes_clicks:
            c.button(rect, *self.keys_to(index))
