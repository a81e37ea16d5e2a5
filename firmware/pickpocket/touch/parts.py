"""What several views are made of: buttons, arrows, paragraphs and a podium."""

from pickpocket.ui.canvas import CENTRE
from pickpocket.ui.colours import CYAN, MIST, NIGHT, PANEL, SLATE, WHITE, YELLOW
from pickpocket.ui.font import CAPITALS, TEXT, font, spell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.app import App
    from pickpocket.ui.canvas import Canvas, Rect

    Paragraph = tuple[str, int, Sequence[str]]  # with its colour, and its fonts from the best

MARGIN = 4
_ARROW_HEIGHT = 22
_LEAST_GAP, _MOST_GAP = 4, 16  # between paragraphs, beside the room for their accents and tails


def is_upright(c: "Canvas") -> bool:
    return c.full_height > c.width


def inside(rect: "Rect", across: int, down: int) -> "Rect":
    return rect[0] + across, rect[1] + down, rect[2] - 2 * across, rect[3] - 2 * down


def cut(rect: "Rect", height: int) -> "tuple[Rect, Rect]":
    """Its top and its bottom. `height` is the top's; or, if negative, the bottom's."""
    x, y, width, whole = rect
    top = height if height >= 0 else whole + height
    return (x, y, width, top), (x, y + top, width, whole - top)


def split(rect: "Rect", width: int) -> "tuple[Rect, Rect]":
    """Its left and its right. `width` is the left's; or, if negative, the right's."""
    x, y, whole, height = rect
    left = width if width >= 0 else whole + width
    return (x, y, left, height), (x + left, y, whole - left, height)


def cells(rect: "Rect", count: int, across: int) -> "list[Rect]":
    x, y, width, height = rect
    wide, tall = width // across, height // -(-count // across)
    x += width % across // 2
    return [(x + n % across * wide, y + n // across * tall, wide, tall) for n in range(count)]


def card(c: "Canvas", rect: "Rect", colour: int = PANEL) -> None:
    """With a gap to its neighbours."""
    x, y, width, height = inside(rect, 2, 2)
    c.box(x, y, width, height, colour)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def button_height(c: "Canvas") -> int:
    return max(c.finger + 4, min(48, c.full_height // 9))


def push_button(
    c: "Canvas", rect: "Rect", label: str, code: str, colour: int = CYAN, ink: int = NIGHT
) -> None:
    card(c, rect, colour)
    c.write(capital(label), inside(rect, 6, 4), ink, TEXT if rect[3] >= 36 else TEXT[1:])
    c.button(rect, code)


def buttons_under(
    c: "Canvas", rect: "Rect", buttons: "Sequence[tuple[str, str, int, int]]"
) -> "Rect":
    """A row of them, each a label, a code, a colour and an ink. Returns the room above it."""
    above, row = cut(rect, -button_height(c) - MARGIN)
    if c.area(row, tuple(buttons)):
        places = cells(inside(row, MARGIN, 2), len(buttons), len(buttons))
        for place, (label, code, colour, ink) in zip(places, buttons):
            push_button(c, place, label, code, colour, ink)
    return above


def stepper(
    c: "Canvas", rect: "Rect", line: "Rect", value: str, way: "Sequence[str]" = (),
    ink: int = YELLOW, aside: bool = False,
) -> None:  # fmt: skip
    """A value between arrows, drawn in `line`. They can be tapped as high and low as `rect` goes,
    and stand for the keys in `way` and then their own. If `aside`, both lie to its right.
    """
    x, y, width, height = line
    side = max(c.finger, 24)
    room = (x if aside else x + side, y, width - 2 * side, height)
    first = x + room[2] if aside else x
    for left, arrow, code in ((first, "←", "LEFT"), (x + width - side, "→", "RIGHT")):
        face = (left + 2, y + (height - _ARROW_HEIGHT) // 2, side - 4, _ARROW_HEIGHT)
        c.box(face[0], face[1], face[2], face[3], SLATE)
        c.write(arrow, face, WHITE, c.body)
        c.button((left, rect[1], side, rect[3]), *(list(way) + [code]))
        if code == "LEFT":
            whole = [name for name in c.body if font(name).width(value) <= room[2]]
            c.write(value, room, ink, whole or c.small)


def text_height(text: str, name: str, width: int) -> int:
    """With room for accents and tails. A font that would break a word makes it very great."""
    face = font(name)
    lines = face.lines(spell(text), width)
    return face.line * (abs(lines) if lines > 0 or name == TEXT[-1] else 99)


def _set(paragraphs: "Sequence[Paragraph]", width: int, step: int) -> "list[tuple[str, int]]":
    """Each one's font and height, `step` sizes below its best, or smaller to keep a word whole."""
    found = []
    for text, _, fonts in paragraphs:
        for name in fonts[min(step, len(fonts) - 1) :]:
            if font(name).lines(spell(text), width) > 0:
                break
        found.append((name, text_height(text, name, width)))
    return found


def height_of(paragraphs: "Sequence[Paragraph]", width: int) -> int:
    """At their best."""
    return sum(height + _LEAST_GAP for _, height in _set(paragraphs, width, 0))


def write_all(
    c: "Canvas", paragraphs: "Sequence[Paragraph]", rect: "Rect", align: int = CENTRE
) -> None:
    """One under another, as large as they all fit."""
    x, y, width, height = rect
    for step in range(len(TEXT)):
        chosen = _set(paragraphs, width, step)
        spare = height - sum(tall for _, tall in chosen)
        if spare >= 0:
            break
    else:
        c.overflow(paragraphs[-1][0])
    gap = max(0, min(_MOST_GAP, spare // (len(chosen) + 1)))
    y += (spare - gap * (len(chosen) - 1)) // 2
    for (text, colour, _), (name, tall) in zip(paragraphs, chosen):
        c.write(text, (x, y, width, tall), colour, (name, TEXT[-1]), align)
        y += tall + gap


def meaning_fonts(app: "App") -> "Sequence[str]":
    return TEXT if app.settings["large"] else TEXT[1:]


def podium(c: "Canvas", rect: "Rect", players: "Sequence[tuple[str, int, int, str]]") -> None:
    """Each has a name, a score, a colour and a note, and a column as tall as the score."""
    best = max(score for _, score, _, _ in players)
    rect = inside(rect, max(MARGIN, (rect[2] - 100 * len(players)) // 2), 2)
    for place, (name, score, colour, note) in zip(cells(rect, len(players), len(players)), players):
        if any(each[3] for each in players):
            place, foot = cut(place, -18)
            c.write(note, foot, MIST, c.small)
        x, y, width, height = place
        line = min(30, height // 3)
        tall = line + (height - 3 * line) * max(0, score) // max(1, best)
        top = y + height - tall
        c.box(x + 3, top, width - 6, tall, colour)
        figures = (x + 3, top, width - 6, min(tall, 40))
        c.write(str(score), figures, NIGHT, CAPITALS[1:] if line >= 26 else CAPITALS[2:])
        c.write(name, (x, top - line, width, line), colour, TEXT)
        if score == best > 0:
            c.write("★", (x, top - 2 * line, width, line), YELLOW, TEXT)
