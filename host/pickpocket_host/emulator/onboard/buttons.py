"""What can be pressed on a screen: the buttons that it names, and the arrows that it draws."""

from pickpocket_host.emulator.onboard.probe import describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.app import App
    from pickpocket.ui.canvas import Rect

    Text = tuple[Rect, str, int]  # with its ink

_ARROWS = {"←": "LEFT", "→": "RIGHT"}
_ARROW_REACH = 18  # pixels on each side of a row's arrow
TWO_WAYS = {"LEFTRIGHT": ("LEFT", "RIGHT"), "UPDOWN": ("UP", "DOWN")}


class Button:
    """Its `meaning` holds while it looks and acts the same, whichever row is chosen and whatever
    value it shows.
    """

    def __init__(self, rect: "Rect", codes: "tuple[str, ...]", texts: "list[Text]") -> None:
        self.rect = rect
        self.codes = codes
        x, y, width, height = rect
        self.texts = [t for t in texts if x <= t[0][0] < x + width and y <= t[0][1] < y + height]
        acts = [code for code in codes if code not in ("UP", "DOWN")][-1:]
        self.meaning = rect, "".join(acts), self.texts[0][1] if self.texts else ""

    def is_tile(self) -> bool:
        return "".join(self.codes).startswith("TILE")

    def distance(self, x: float, y: float) -> float:
        left, top, width, height = self.rect
        x, y = int(x), int(y)
        return max(0, left - x, x + 1 - left - width, top - y, y + 1 - top - height)


class Area:
    """Where two of its `buttons` overlap, the first is pressed."""

    def __init__(self, rect: "Rect") -> None:
        self.rect = rect
        self.texts: list[Text] = []
        self.buttons: list[Button] = []

    def add_button(self, rect: "Rect", codes: "tuple[str, ...]") -> None:
        button = Button(rect, codes, self.texts)
        code = codes[-1] if codes else ""
        if code in TWO_WAYS:  # a hint, whose key shows both arrows
            key = button.texts[0][0]
            self._add_halves(rect, key[0] + key[2] // 2, TWO_WAYS[code])
        elif not (code == "PICK" or code[1:2] == "-"):  # no one key: any of 1-4, say
            self._add_arrows(button)
            self.buttons.append(button)

    def _add_arrows(self, row: Button) -> None:
        """Each chooses its row, as a press on the row would, and then changes its value."""
        arrows = [text for text in row.texts if text[1] in _ARROWS]
        way = tuple(code for code in row.codes if code != "ENTER")
        _, top, _, height = row.rect
        for text in arrows if len(arrows) == len(_ARROWS) else ():
            x, _, width, _ = text[0]
            end = min(x + width + _ARROW_REACH, row.rect[0] + row.rect[2])
            rect = (x - _ARROW_REACH, top, end - x + _ARROW_REACH, height)
            self.buttons.append(Button(rect, way + (_ARROWS[text[1]],), [text]))

    def _add_halves(self, rect: "Rect", middle: int, codes: "tuple[str, str]") -> None:
        x, y, width, height = rect
        self.buttons.append(Button((x, y, middle - x, height), codes[:1], []))
        self.buttons.append(Button((middle, y, x + width - middle, height), codes[1:], []))

    def finish(self) -> None:
        """If it holds only a value between two arrows, each half of it stands for one."""
        said = "".join(text for _, text, _ in self.texts)
        if not self.buttons and said.startswith("←") and said.endswith("→"):
            self._add_halves(self.rect, self.rect[0] + self.rect[2] // 2, TWO_WAYS["LEFTRIGHT"])


def read_areas(app: "App") -> "list[Area]":
    areas: list[Area] = []

    def note(kind: str, rect: "Any", value: "Any") -> None:
        if kind == "area":
            areas.append(Area(rect))
        elif kind == "text" and value[0].strip():
            areas[-1].texts.append((rect, value[0], value[1]))
        elif kind == "button" and app.canvas.finger:  # a view names each of its arrows
            areas[-1].buttons.append(Button(rect, value, areas[-1].texts))
        elif kind == "button":
            areas[-1].add_button(rect, value)

    describe(app, note)
    for area in areas:
        area.finish()
    return areas
