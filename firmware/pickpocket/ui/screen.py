"""The base of every screen, and the parts that many of them have."""

from pickpocket.ui.canvas import LEFT, RIGHT, ROOMY
from pickpocket.ui.colours import BLACK, GREEN, MIST, NIGHT, RAINBOW, RED, WHITE
from pickpocket.ui.font import font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.app import App
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas, Rect

NO_HINTS, SMALL_HINTS, LARGE_HINTS = range(3)
_LAYOUTS = ((28, 32), (18, 18))  # the heights of the heading, and of the buttons for yes and no


class Screen:
    """Holds state, takes keys, and describes itself. That must change nothing but the canvas."""

    hints: "Sequence[str]" = ()  # each is a key's code, a space, and a text's name or a letter
    hint_size = SMALL_HINTS
    types_words = False  # true if it takes the dictionary's letters beyond Z
    types_names = False  # true if it takes every letter that a tile can have
    keeps_awake = False  # true while something happens with no key pressed
    answers_late = False  # true if whatever its `work` opens is what a key has asked for
    tick_ms = 100  # the longest that an idle board leaves between two ticks

    def __init__(self, app: "App") -> None:
        self.app = app
        self.say = app.say
        self.screens = app.screens

    def key(self, key: "Key") -> None:
        """A key went down. The screen is drawn afterwards."""

    def hear(self, key: "Key") -> bool:
        """As the stack's `listener`, it is told of every press and release. True to keep it."""
        return False

    def racers(self) -> "Sequence[tuple[str, int] | None]":
        """As the listener: by seat, the name and colour of each person who has a PICK key."""
        return ()

    def uncovered(self) -> None:
        """The screen that lay over it has closed."""

    def refresh(self) -> None:
        """A page has fetched the meanings, which were not there when it asked."""

    def rest(self) -> None:
        """The board is about to sleep. Jobs that it asks for are run first."""

    def tick(self, now: int) -> bool:
        """Called on every step; true if the screen needs drawing."""
        return False

    def work(self) -> bool:
        """Do a slice of a background job, once the panel is up to date. True if more is left."""
        return False

    def share(self) -> "tuple[str, str]":
        """A line to tell others of a result, and the code of its lattice; or two empty strings."""
        return "", ""

    def report(self) -> "dict[str, object] | None":
        """The fields of the Lattice report that it shows, if any."""
        return None

    def draw(self, c: "Canvas") -> None:
        raise NotImplementedError


def is_large(app: "App") -> bool:
    """Whether verdicts and meanings are to be in large text, which needs the room."""
    return app.canvas.layout == ROOMY and bool(app.settings["large"])


def heading(c: "Canvas", title: str, note: str = "") -> "Rect":
    """Draw the bar at the top, and return the room under it."""
    height, _ = _LAYOUTS[c.layout]
    if c.area((0, 0, c.width, height), (title, note), BLACK):
        _fill_heading(c, title, note, height)
    return 0, height, c.width, c.height - height


def _fill_heading(c: "Canvas", title: str, note: str, height: int) -> None:
    stripe = height // 4
    for index, colour in enumerate(RAINBOW):  # the Spectrum's four
        c.slope(c.width - (4 - index) * stripe, 0, stripe, height, colour)
    room = c.width - 6 * stripe - 10
    used = font("plain8").width(note) + 6 if note else 0
    c.write(title, (6, 0, room - used, height), WHITE, c.heading, LEFT)
    if note:
        c.write(note, (6 + room - used, 0, used, height), MIST, c.small, RIGHT)


def yes_no(c: "Canvas", yes: str, no: str) -> int:
    """Draw two buttons along the bottom, and return their top."""
    _, height = _LAYOUTS[c.layout]
    top, width = c.height - height - 4, c.width // 2 - 12
    for x, code, label, colour in ((8, "Y", yes, GREEN), (width + 16, "N", no, RED)):
        c.box(x, top, width, height, colour)
        c.write(label, (x, top, width, height), NIGHT if code == "Y" else WHITE, c.heading)
        c.button((x, top, width, height), code)
    return top
