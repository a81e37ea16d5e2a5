"""Reads the screen as text, by having it describe itself to a canvas that only takes notes."""

import sys

from pickpocket.ui.canvas import Canvas
from pickpocket.ui.font import FONTS
from pickpocket.ui.records import FONT_ADVANCES, FONT_EXTRAS, FONT_EXTRAS_SIZE
from pickpocket.ui.typeset import CODES, FIRST_EXTRA, measure

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import check_plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pickpocket.app import App
    from pickpocket.ui.canvas import Rect
    from pickpocket.ui.font import Font


class Probe(Canvas):
    """Keeps a kind, a rect and a value for each text, button, and text that did not fit."""

    takes_clicks = True

    def __init__(self, like: Canvas) -> None:
        super().__init__(like.width, like.full_height)
        self.finger, self.views = like.finger, like.views
        data = FONTS[0].data
        self.extras = str(data[FONT_EXTRAS : FONT_EXTRAS + data[FONT_EXTRAS_SIZE]], "utf-8")
        self.notes: list[list[tuple[str, Any, Any]]] = []  # by area

    def begin(self) -> None:
        self.notes = []

    def finish(self) -> None:
        self.notes.append(self.notes.pop(0))  # the bar is described first, and read last

    def area(self, rect: "Rect", state: object, colour: int = 0) -> bool:
        if sys.implementation.name != "micropython":
            check_plain(state)
        self.notes.append([("area", rect, None)])
        return True

    def ignore(self, *values: object) -> None:
        pass

    fill = box = edged = slope = mark = ignore  # type: ignore[assignment]

    def glyphs(self, face: "Font", start: int, end: int, x: int, y: int, ink: int) -> int:
        codes = CODES[start:end]
        text = "".join(self.extras[c - FIRST_EXTRA] if c >= FIRST_EXTRA else chr(c) for c in codes)
        width = measure(face, start, end)
        self.notes[-1].append(("text", (x, y, width, face.height), (text, ink)))
        if not all(face.data[FONT_ADVANCES + code] for code in codes):
            self.notes[-1].append(("unprintable", None, text))
        return x + width

    def overflow(self, what: str) -> None:
        self.notes[-1].append(("overflow", None, what))

    def button(self, rect: "Rect", *codes: str) -> None:
        self.notes[-1].append(("button", rect, codes))


def describe(app: "App", note: "Callable[[str, Any, Any], object]") -> str:
    """Pass on the notes of the top screen, and return its name."""
    probe = Probe(app.canvas)
    moving, app.motion.running = app.motion.running, ""  # it is read as it will come to rest
    app.renderer.draw(probe)
    app.motion.running = moving
    for area in probe.notes:
        for kind, rect, value in area:
            note(kind, rect, value)
    return type(app.screens.front).__name__
