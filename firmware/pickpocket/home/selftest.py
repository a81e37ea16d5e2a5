"""For whoever has just soldered a board: colour bars, every key, and sound."""

from pickpocket.ui.canvas import LEFT
from pickpocket.ui.colours import BLACK, GREEN, MIST, NAMED_COLOURS, NIGHT, WHITE, YELLOW
from pickpocket.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_BARS = ("red", "green", "blue", "white", "black")


class SelfTest(Screen):
    """The keys lie as they are wired, so that a dead row or column shows as one."""

    hints = ("BREAK back",)

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._rows = app.keys.rows
        self._down: list[str] = []
        self._worked: set[str] = set()
        self._armed = False  # once the key that opened this screen is up

    def key(self, key: "Key") -> None:
        if key.code == "BREAK":
            self.screens.pop()

    def tick(self, now: int) -> bool:
        keys = self.app.keys
        if self._armed and not (self._down or any(keys.closed)):
            return False
        down = [name for row in self._rows for name in row if keys.is_down(name)]
        self._armed |= not down
        if down == self._down or not self._armed:
            return False
        if len(down) > len(self._down):
            self.app.speaker.play((440 + 20 * len(self._worked), 80), always=True)
        self._down = down
        self._worked.update(down)
        return True

    def draw(self, c: "Canvas") -> None:
        rows, bar, line = self._rows, c.height // 7, c.height // 9
        if c.area((0, 0, c.width, bar), None):
            span = c.width // len(_BARS)
            for index, name in enumerate(_BARS):
                c.fill(index * span, 0, span, bar, NAMED_COLOURS[name])
                ink = BLACK if name in ("white", "green") else WHITE
                c.write(self.say("is_" + name), (index * span, 0, span, bar), ink, c.body)
        if not c.area((0, bar, c.width, c.height - bar), (tuple(self._down), len(self._worked))):
            return
        text = self.say("press_all", len(self._worked), sum(map(len, rows)))
        c.write(text, (3, bar, c.width - 6, line), WHITE, c.body, LEFT)
        width, height = c.width // max(map(len, rows)), (c.height - bar - line) // len(rows)
        for y, row in enumerate(rows):
            for x, name in enumerate(row):
                rect = (x * width, bar + line + y * height, width - 1, height - 1)
                colour = GREEN if name in self._worked else MIST
                c.box(rect[0], rect[1], rect[2], rect[3], YELLOW if name in self._down else colour)
                c.write(self.app.keys.label(name)[: width // 7], rect, NIGHT, c.small)
