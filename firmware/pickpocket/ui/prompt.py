"""A question that is answered by typing."""

from pickpocket.ui.colours import MIST, WHITE, YELLOW
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from pickpocket.app import App
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas


class Prompt(Screen):
    """Asks for up to `limit` letters or digits. `then` returns a complaint, or "" if content."""

    hints: "Sequence[str]" = ("ENTER ok", "DELETE delete", "BREAK back")
    digits = False
    note = ""  # shown where there is no complaint
    colour = YELLOW
    footer = 0  # the height that is left free along the bottom

    def __init__(
        self, app: "App", title: str, question: str, limit: int, then: "Callable[[str], str]"
    ) -> None:
        super().__init__(app)
        self.title = title
        self.limit = limit
        self._then = then
        self.question = question
        self.typed = ""
        self.complaint = ""

    @property
    def types_names(self) -> bool:  # type: ignore[override]
        return not self.digits

    def key(self, key: "Key") -> None:
        self.complaint = ""
        if key.code == "ENTER":
            self.complaint = self._then(self.typed)
        elif key.code == "BREAK":
            self.screens.pop()
        elif key.code == "DELETE":
            self.typed = self.typed[:-1]
        elif not key.repeat and (key.is_letter() or (self.digits and key.code.isdigit())):
            if len(self.typed) < self.limit:
                self.typed += key.code
            else:
                self.complaint = self.say("at_most", self.limit)

    def draw(self, c: "Canvas") -> None:
        _, y, width, height = heading(c, self.title)
        part = (height - self.footer) // 4
        rect = (8, y + 2, width - 16, part)
        if c.area(rect, self.question):
            c.write(self.question, rect, WHITE, c.heading)
        rect = (8, y + part + 2, width - 16, part * 2)
        if c.area(rect, (self.typed, self.colour)):
            blank = " " if len(self.typed) < self.limit else ""
            c.word(self.typed + blank, rect, self.colour)
        rect = (4, y + part * 3 + 2, width - 8, part - 2)
        if c.area(rect, (self.complaint, self.note)):
            c.write(self.complaint or self.note, rect, YELLOW if self.complaint else MIST, c.body)
