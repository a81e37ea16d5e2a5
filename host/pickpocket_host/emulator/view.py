"""What is on the screen, as text and buttons, from the probe's notes."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, other: "Rect") -> bool:
        return (
            self.x <= other.x <= self.x + self.width - other.width
            and self.y <= other.y <= self.y + self.height - other.height
        )

    def overlaps(self, other: "Rect") -> bool:
        return (
            -other.width < other.x - self.x < self.width
            and -other.height < other.y - self.y < self.height
        )


@dataclass(frozen=True)
class Text:
    text: str
    colour: int
    rect: Rect
    area: Rect


class View:
    def __init__(self, screen: str, notes: Iterable[tuple[str, Any, Any]], size: Rect) -> None:
        self.screen = screen
        self.texts: list[Text] = []
        self.buttons: list[tuple[Rect, list[str]]] = []
        self._size = area = size
        self._complaints: list[str] = []
        for kind, rect, value in notes:
            if kind == "area":
                area = Rect(*rect)
            elif kind == "button":
                self.buttons.append((Rect(*rect), list(value)))
            elif kind != "text":
                self._complaints.append(f"{kind}: {value}")
            elif value[0].strip():
                text = value[0].replace("\0", "□")  # a character that the fonts lack
                self.texts.append(Text(text, value[1], Rect(*rect), area))

    def lines(self) -> list[str]:
        """The texts, an area at a time. Tiles that lie in a row read as one word."""
        lines: list[str] = []
        last: Text | None = None
        for text in self.texts:
            tiles = last and len(last.text) == len(text.text) == 1 and text.text.isalpha()
            # A tile's letter lies lower if it has an accent.
            accented = last and tiles and not (last.text + text.text).isascii()
            slack = max(3, text.rect.height // 2) if accented else 3
            if last and last.area == text.area and abs(last.rect.y - text.rect.y) <= slack:
                lines[-1] += text.text if tiles else " " + text.text
            else:
                lines.append(text.text)
            last = text
        return lines

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def __repr__(self) -> str:
        return " / ".join(self.lines())

    def __contains__(self, text: str) -> bool:
        """Whether `text` can be read, whatever its case and wherever its lines break.

        The arrows on each side of a value may be left out.
        """
        wanted, shown = ("".join(part.split()).casefold() for part in (text, str(self)))
        return wanted in shown or wanted in shown.replace("←", "").replace("→", "")

    def faults(self) -> list[str]:
        """Texts that do not fit, lie outside their area, or run into each other."""
        faults = list(self._complaints)
        for text in self.texts:
            if not (text.area.holds(text.rect) and self._size.holds(text.rect)):
                faults.append(f"clipped: {text.text}")
        for one, other in combinations(self.texts, 2):
            if one.rect.overlaps(other.rect):
                faults.append(f"overlap: {one.text} and {other.text}")
        return faults
