"""The screen as the page needs it: lines for a screen reader, and what can be tapped."""

from pickpocket.ui.colours import NIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.app import App
    from pickpocket_host.emulator.onboard.buttons import Button, Text
    from pickpocket_host.emulator.onboard.pointer import Pointer

_SAME_LINE = 3  # pixels


def _lines(texts: "list[Text]") -> "list[str]":
    """Tiles that lie in a row read as one word."""
    lines: list[str] = []
    last_y, last = 0, ""
    for rect, text, _ in texts:
        if lines and abs(last_y - rect[1]) <= _SAME_LINE:
            tiles = len(last) == len(text) == 1 and not (text.isdigit() or text == "→")
            lines[-1] += text if tiles and last != "←" else " " + text
        else:
            lines.append(text)
        last_y, last = rect[1], text
    return lines


def _target(button: "Button") -> "dict[str, Any]":
    """Screens show what is chosen by dark letters on a bright ground."""
    label = " ".join(_lines(button.texts))
    chosen = label not in ("", "←", "→") and all(ink == NIGHT for _, _, ink in button.texts)
    return {"rect": button.rect, "codes": button.codes, "label": label, "chosen": chosen}


def read_screen(app: "App", pointer: "Pointer", words: str) -> "dict[str, Any]":
    areas, front = pointer.look(app.clock.now()), app.screens.front
    return {
        "name": type(front).__name__,
        "language": app.say.language,
        "words": words,
        "letters": app.input.own_letters(),
        "lines": [line for area in areas for line in _lines(area.texts)],
        "buttons": [_target(button) for area in areas for button in area.buttons],
        "hints": [{"code": code, "text": text} for code, text in pointer.hints],
        "share": front.share(),
        "back": "PAUSE" if "BREAK done" in front.hints else "BREAK",  # which would end a turn
    }
