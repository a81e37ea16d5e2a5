"""The screen as the page needs it: lines for a screen reader, and what can be tapped."""

from pickpocket.system.keys import is_own_letter
from pickpocket.ui.colours import NIGHT
from pickpocket_host.emulator.onboard.probe import describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.app import App
    from pickpocket.ui.canvas import Rect

    Text = tuple[Rect, str, int]  # with its ink

_SAME_LINE = 3  # pixels


def _lines(texts: "list[Text]") -> "list[str]":
    """Tiles that lie in a row read as one word."""
    lines: list[str] = []
    last_y, last = 0, ""
    for rect, text, _ in texts:
        if lines and abs(last_y - rect[1]) <= _SAME_LINE:
            lines[-1] += text if len(last) == len(text) == 1 and not text.isdigit() else " " + text
        else:
            lines.append(text)
        last_y, last = rect[1], text
    return lines


def _button(rect: "Rect", codes: "tuple[str, ...]", texts: "list[Text]") -> "dict[str, Any]":
    """Screens show what is chosen by dark letters on a bright ground."""
    x, y, width, height = rect
    inside = [t for t in texts if x <= t[0][0] < x + width and y <= t[0][1] < y + height]
    chosen = bool(inside) and all(ink == NIGHT for _, _, ink in inside)
    return {"rect": rect, "codes": codes, "label": " ".join(_lines(inside)), "chosen": chosen}


def _hints(app: "App", buttons: "list[dict[str, Any]]") -> "list[dict[str, str]]":
    """A screen that hides its hints to make room for answers has those instead."""
    screen = app.screens.front
    answers = [each for each in buttons if len("".join(each["codes"])) == 1]
    if answers and not screen.hint_size:
        # The first word of a label is its key's.
        return [{"code": a["codes"][0], "text": a["label"].split(" ", 1)[-1]} for a in answers]
    # A letter beyond Z has a key of its own on the glass.
    pairs = [hint.split() for hint in screen.hints]
    return [
        {"code": code, "text": app.say(name)} for code, name in pairs if not is_own_letter(code)
    ]


def read_screen(app: "App") -> "dict[str, Any]":
    areas: list[tuple[list[Text], list[Any]]] = []

    def note(kind: str, rect: "Any", value: "Any") -> None:
        if kind == "area":
            areas.append(([], []))
        elif kind == "text" and value[0].strip():
            areas[-1][0].append((rect, value[0], value[1]))
        elif kind == "button":
            areas[-1][1].append((rect, value))

    name = describe(app, note)
    buttons = [_button(rect, codes, texts) for texts, found in areas for rect, codes in found]
    return {
        "name": name,
        "language": app.say.language,
        "words": app.settings["words"],
        "lines": [line for texts, _ in areas for line in _lines(texts)],
        "buttons": buttons,
        "hints": _hints(app, buttons),
        "share": app.screens.front.share(),
    }
