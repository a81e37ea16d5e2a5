"""The bar along the bottom: the keys that work, or a warning."""

from pickpocket.system.keys import is_own_letter
from pickpocket.system.ticks import after, elapsed
from pickpocket.ui.colours import BLACK, RED, WHITE
from pickpocket.ui.font import font
from pickpocket.ui.screen import LARGE_HINTS, SMALL_HINTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.system.hardware import Keys
    from pickpocket.ui.canvas import Canvas
    from pickpocket.ui.font import Font
    from pickpocket.ui.screen import Screen
    from pickpocket.ui.texts import Texts

    Pages = list[list[tuple[str, str, str]]]  # each hint's code, key and text

_LAYOUTS = ((8, (0, 16, 20)), (4, (0, 12, 15)))  # the gap between hints; heights by their size
_SHOWN_MS = 3000  # how long a page of hints, or a warning, stays


def bar_height(c: "Canvas", hint_size: int) -> int:
    return _LAYOUTS[c.layout][1][hint_size]


def _key_font(c: "Canvas", code: str, usual: "Font") -> "Font":
    """On a PC, a letter beyond Z is typed with a sign that the usual font makes a speck of."""
    return font(c.body[0]) if is_own_letter(code) else usual


class Bar:
    def __init__(self, say: "Texts", keys: "Keys") -> None:
        self._say = say
        self._keys = keys
        self._warning = ""
        self._paged = False  # whether the hints need several pages
        self.restart(0)

    def restart(self, now: int) -> None:
        self._laid_out: dict[object, Pages] = {}  # for the hints that this screen has had
        self._page = 0
        self._since = now

    def warn(self, text: str, now: int) -> None:
        self._warning = text
        self._since = now

    def tick(self, now: int) -> bool:
        """True if it needs drawing."""
        trouble = self._keys.trouble
        if trouble:
            fresh = not self._warning
            # Dated so that it goes as soon as the trouble does.
            self.warn(self._warning or self._say(trouble), after(now, -_SHOWN_MS))
            return fresh
        if (self._warning or self._paged) and elapsed(self._since, now) >= _SHOWN_MS:
            if not self._warning:
                self._page += 1
            self.warn("", now)
            return True
        return False

    def draw(self, c: "Canvas", screen: "Screen") -> None:
        """It also leaves `c.height` at the room that the screen has above it."""
        size = 0 if c.finger else screen.hint_size  # a page has buttons for the hints
        height = bar_height(c, size or (SMALL_HINTS if self._warning else 0))
        c.height = c.full_height - height
        rect = (0, c.height, c.width, height)
        if self._warning:
            if c.area(rect, self._warning, RED):
                c.write(self._warning, rect, WHITE, c.small)
        elif c.area(rect, (screen.hints, self._page), BLACK) and height:
            self._draw_hints(c, screen, height)

    def _lay_out(self, c: "Canvas", hints: "Sequence[str]", cap: "Font", face: "Font") -> "Pages":
        pages: Pages = [[]]
        used = 2
        for hint in hints:
            code, name = hint.split()
            label = self._say("yes_key") if code == "Y" else self._keys.label(code)
            text = name if is_own_letter(name) else self._say(name)
            width = _key_font(c, code, cap).width(label) + face.width(text) + 7
            if used + width > c.width:
                pages.append([])
                used = 2
            pages[-1].append((code, label, text))
            used += width + _LAYOUTS[c.layout][0]
        return pages

    def _draw_hints(self, c: "Canvas", screen: "Screen", height: int) -> None:
        large = screen.hint_size == LARGE_HINTS
        cap, face = font("plain8" if large else "plain6"), font("bold9" if large else "plain8")
        kept = screen.hints, large
        if kept not in self._laid_out:
            self._laid_out[kept] = self._lay_out(c, screen.hints, cap, face)
        pages = self._laid_out[kept]
        self._paged = len(pages) > 1
        x = 2
        for code, label, text in pages[self._page % len(pages)]:
            start = x
            key = _key_font(c, code, cap)
            x = c.keycap(label, x, c.height + (height - key.height - 4) // 2, key.name)
            y = c.height + (height - face.height) // 2 + is_own_letter(code)  # under its accent
            x = c.text(text, x + 2, y, WHITE, face)
            x += _LAYOUTS[c.layout][0]
            c.button((start, c.height, x - start, height), code)
