"""Small screens that say or ask one thing."""

from pickpocket.ui.colours import PANEL, WHITE
from pickpocket.ui.screen import Screen, heading, yes_no

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.app import App
    from pickpocket.system.hardware import Action
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas


class Notice(Screen):
    hints: "Sequence[str]" = ("ENTER ok",)

    def __init__(self, app: "App", title: str, text: str) -> None:
        super().__init__(app)
        self.title = title
        self.text = text

    def key(self, key: "Key") -> None:
        if key.nav in ("ENTER", "BREAK"):
            self.screens.pop()

    def draw(self, c: "Canvas") -> None:
        _, y, width, height = rect = heading(c, self.title)
        if c.area(rect, self.text):
            c.box(6, y + 6, width - 12, height - 12, PANEL)
            c.write(self.text, (14, y + 10, width - 28, height - 20), WHITE, c.heading)


class Confirm(Notice):
    """Closes itself, and then calls `then` if the answer was yes."""

    hints = ("Y yes", "N no")

    def __init__(self, app: "App", title: str, text: str, then: "Action") -> None:
        super().__init__(app, title, text)
        self._then = then

    def key(self, key: "Key") -> None:
        answer = self.app.input.answer(key)
        if answer is not None or key.nav == "BREAK":
            self.screens.pop()
            if answer:
                self._then()

    def draw(self, c: "Canvas") -> None:
        _, y, width, _ = rect = heading(c, self.title)
        if c.area(rect, None):
            top = yes_no(c, self.say("yes_button"), self.say("no_button"))
            c.write(self.text, (10, y, width - 20, top - y), WHITE, c.heading)
