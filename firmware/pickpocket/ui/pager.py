"""Text of any length, a page at a time; and the help that uses it."""

from pickpocket.ui import texts
from pickpocket.ui.colours import WHITE
from pickpocket.ui.font import font
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.app import App
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas


class Pager(Screen):
    """A subclass gives `sections` and `section`. Only the section in view is held in memory."""

    hints: "Sequence[str]" = ("LEFTRIGHT page", "BREAK back")
    sections = 1

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        c = app.canvas
        self._face = font(c.body[0])
        self._pitch = self._face.line + (-1 if c.compact else 2)
        self._rows = (app.frame.height - (34 if c.compact else 54)) // self._pitch
        self.open(0)

    def section(self, index: int) -> "tuple[str, Sequence[tuple[str, int]]]":
        """Its title, and its paragraphs with their colours."""
        raise NotImplementedError

    def open(self, index: int) -> None:
        self._index, self._first = index, 0
        self._title, paragraphs = self.section(index)
        self._lines = [
            (line, colour)
            for text, colour in paragraphs
            for line in self._face.wrap(text, self.app.canvas.width - 14)
        ]

    def key(self, key: "Key") -> None:
        if key.nav in ("RIGHT", "DOWN", "ENTER"):
            if self._first + self._rows < len(self._lines):
                self._first += self._rows
            elif self._index + 1 < self.sections:
                self.open(self._index + 1)
            elif key.nav == "ENTER":
                self.app.pop()
        elif key.nav in ("LEFT", "UP"):
            if self._first:
                self._first -= self._rows
            elif self._index:
                self.open(self._index - 1)
                self._first = max(0, len(self._lines) - 1) // self._rows * self._rows
        elif key.nav in ("BREAK", "HELP", "STORED"):
            self.app.pop()

    def draw(self, c: "Canvas") -> None:
        note = "%d/%d" % (self._index + 1, self.sections) if self.sections > 1 else ""
        if self._first + self._rows < len(self._lines):
            note += " →"
        rect = heading(c, self._title, note)
        lines = self._lines[self._first : self._first + self._rows]
        if c.area(rect, lines):
            y = rect[1] + (4 if c.compact else 8)
            for line, colour in lines:
                c.text(line, 7, y, colour, self._face)
                y += self._pitch


class Help(Pager):
    """Shows texts/LANGUAGE/TOPIC_help.txt, in which a line `# Title` starts each section."""

    def __init__(self, app: "App", topic: str) -> None:
        self._topic = topic + "_help"
        while self._text(app, self.sections):
            self.sections += 1
        super().__init__(app)

    def _text(self, app: "App", index: int) -> str:
        return texts.find(app.say.language, self._topic, "# ", "\n# ", index)

    def section(self, index: int) -> "tuple[str, Sequence[tuple[str, int]]]":
        title, body = self.say.expand(self._text(self.app, index).strip()).split("\n", 1)
        return title, ((body if self.app.canvas.compact else body.replace("\n", "\n\n"), WHITE),)
