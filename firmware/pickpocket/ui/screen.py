"""The base of every screen, and the heading and key hints that frame it."""

from pickpocket.ui.canvas import LEFT, RIGHT
from pickpocket.ui.colours import BLACK, MIST, RAINBOW, WHITE
from pickpocket.ui.font import font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.app import App
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas, Rect


class Screen:
    """Holds state, takes keys, and draws. Drawing must change nothing but the canvas."""

    hints: "Sequence[str]" = ()  # each is a key's code, a space, and the name of a text
    keeps_awake = False  # true while something happens with no key pressed
    hint_size = 1  # 0 hides the bar, 2 enlarges it

    def __init__(self, app: "App") -> None:
        self.app = app
        self.say = app.say

    def key(self, key: "Key") -> None:
        """A key went down. The screen is drawn afterwards."""

    def uncovered(self) -> None:
        """The screen over this one has closed."""

    def rest(self) -> None:
        """The board is about to sleep."""

    def tick(self, now: int) -> bool:
        """Called on every step; true if the screen needs drawing."""
        return False

    def work(self) -> bool:
        """Do a slice of a background job; true while there is more."""
        return False

    def draw(self, c: "Canvas") -> None:
        """A screen that only lies under others draws nothing."""


def heading(c: "Canvas", title: str, note: str = "") -> "Rect":
    """Draw the bar at the top, and return the room under it."""
    height = 18 if c.compact else 28
    if c.area((0, 0, c.width, height), (title, note), BLACK):
        stripe = height // 4
        for y in range(0, height, 2):  # the Spectrum's four slanting stripes
            for index, colour in enumerate(RAINBOW):
                c.fill(c.width - (4 - index) * stripe - y // 2, y, stripe, 2, colour)
        room = c.width - 6 * stripe - 10
        used = font("plain8").width(note) + 6 if note else 0
        c.write(title, (6, 0, room - used, height), WHITE, c.heading, LEFT)
        if note:
            c.write(note, (6 + room - used, 0, used, height), MIST, c.small, RIGHT)
    return 0, height, c.width, c.height - height


def hint_height(c: "Canvas", size: int) -> int:
    return (0, 12 if c.compact else 16, 15 if c.compact else 20)[size]


def draw_hints(c: "Canvas", screen: Screen, page: int) -> bool:
    """Draw the keys that work. If they need several pages, draws one and returns True."""
    height = hint_height(c, screen.hint_size)
    cap, face = ("plain8", font("bold9")) if screen.hint_size > 1 else ("plain6", font("plain8"))
    gap = 4 if c.compact else 8
    pages: list[list[tuple[str, str, str]]] = [[]]
    used = 2
    for hint in screen.hints:
        code, name = hint.split()
        label = screen.say("yes_key") if code == "Y" else screen.app.keys.label(code)
        text = screen.say(name)
        width = font(cap).width(label) + face.width(text) + 7
        if used + width > c.width:
            pages.append([])
            used = 2
        pages[-1].append((code, label, text))
        used += width + gap
    x = 2
    for code, label, text in pages[page % len(pages)]:
        start = x
        x = c.keycap(label, x, c.height + (height - font(cap).height - 4) // 2, cap)
        x = c.text(text, x + 2, c.height + (height - face.height) // 2, WHITE, face) + gap
        c.button((start, c.height, x - start, height), code)
    return len(pages) > 1
