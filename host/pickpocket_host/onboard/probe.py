"""Reads the screen as text, by having it draw on a canvas that only takes notes."""

from pickpocket.ui.canvas import Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pickpocket.app import App
    from pickpocket.ui.canvas import Rect
    from pickpocket.ui.font import Font


class Probe(Canvas):
    """Calls `note(kind, rect, value)` for each area, text, button, and text that did not fit."""

    def __init__(self, app: "App", note: "Callable[[str, Any, Any], None]") -> None:
        super().__init__(app.frame)
        self._note = note

    def area(self, rect: "Rect", state: object, colour: int = 0) -> bool:
        self._note("area", rect, None)
        return True

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        pass

    def text(self, text: str, x: int, y: int, colour: int, face: "Font") -> int:
        width = face.width(text)
        self._note("text", (x, y, width, face.height), (text, colour))
        if not all(face.width(character) for character in text):
            self._note("unprintable", None, text)
        return x + width

    def overflow(self, text: str) -> None:
        self._note("overflow", None, text)

    def button(self, rect: "Rect", *codes: str) -> None:
        self._note("button", rect, codes)


def describe(app: "App", note: "Callable[[str, Any, Any], None]") -> str:
    """Take notes of the top screen, and return its name."""
    app.draw(Probe(app, note))
    return type(app.screens[-1]).__name__
