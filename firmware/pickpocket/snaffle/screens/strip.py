"""The strip under the table: the news, the claim being typed, or the question of its validity."""

from pickpocket.ui.canvas import LEFT
from pickpocket.ui.colours import CLEAR, CYAN, GREEN, MIST, NIGHT, PANEL, RED, WHITE, YELLOW
from pickpocket.ui.font import CAPITALS, font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.advice import Remark
    from pickpocket.ui.canvas import Canvas, Rect
    from pickpocket.ui.texts import Texts

_LONGEST_UNDER_A_TITLE = 31
_TIGHT_LINE = 10


def news_width(c: "Canvas") -> int:
    return c.width - (38 if c.compact else 50)


def draw_news(
    c: "Canvas", rect: "Rect", say: "Texts", left: int, prompt: str, colour: int, news: str
) -> None:
    """In areas of its own, since a drawn tile mostly leaves the news as it was."""
    _, y, width, height = rect
    bag, line = (32, 10) if c.compact else (44, 15)
    x = width - bag
    if c.area((x, y, bag, height), left):
        c.box(x, y, bag, height - 1, PANEL)
        c.write(str(left), (x, y, bag, height - line), WHITE, CAPITALS[4 if c.compact else 2 :])
        c.write(say("left"), (x, y + height - line - 2, bag, line), MIST, c.small)
    fits = font("plain8").width(news) <= (x - 6 if c.compact else x * 9 // 4)  # else it needs all
    top = (line + 1) * fits
    if c.area((0, y, x, top + fits), (prompt, colour)) and fits:
        c.write(prompt, (3, y + 1, x - 6, top), colour, c.body, LEFT)
    if c.area((0, y + top, x, height - top), news, CLEAR):
        c.write(news, (3, y + top, x - 6, height - top - 1), WHITE, c.body, LEFT)


def draw_entry(c: "Canvas", rect: "Rect", title: str, text: str, invitation: str) -> None:
    x, y, width, height = rect
    if len(text) <= _LONGEST_UNDER_A_TITLE:
        line = 12 if c.compact else 16
        c.write(title, (3, y, width - 6, line), NIGHT, c.body, LEFT)
        x, y, width, height = 2, y + line, width - 4, height - line - 2
    c.box(x, y, width, height, NIGHT)
    if text:
        c.write(text, (x + 3, y, width - 4, height), WHITE, CAPITALS[2:], LEFT)
    else:
        c.write(invitation, (x + 3, y, width - 4, height), MIST, c.small, LEFT)


def remark_line(say: "Texts", remark: "Remark") -> "tuple[str, int]":
    vote = remark.vote
    mark, colour = ("? ", MIST) if vote is None else ("✓ ", GREEN) if vote else ("✗ ", YELLOW)
    return mark + say(remark.name, remark.detail), colour


def draw_verdict(
    c: "Canvas",
    rect: "Rect",
    lines: "list[tuple[str, int]]",
    meaning: str,
    answers: "list[tuple[str, ...]]",
) -> None:
    """Up to four lines with their colours; and for each answer its code, its key and a label.

    The word's `meaning` goes under them. Where there is no room, it takes the third line's place.
    """
    _, y, width, height = rect
    wide = 54 if c.compact else 72
    if meaning:
        if (len(lines) + 1) * _TIGHT_LINE > height:
            meaning = lines.pop(2)[0][:2] + meaning
        rows = 1 + ((len(lines) + 2) * _TIGHT_LINE <= height)
        pitch = height // (len(lines) + rows)
        text = font("plain6").clip(meaning, width - wide - 5, rows)
        place = (3, y + len(lines) * pitch, width - wide - 5, rows * pitch)
        c.write(text, place, CYAN, c.small, LEFT)
    else:
        pitch = height // max(3, len(lines))
    for index, (text, colour) in enumerate(lines):
        fonts = c.small if index or c.compact else c.body
        while font("plain6").width(text) > width - wide - 6:
            text = text.rstrip(".")[:-1] + ".."
        c.write(text, (3, y + index * pitch, width - wide - 5, pitch), colour, fonts, LEFT)
    pitch, x = height // len(answers), width - wide
    for index, (code, key, label) in enumerate(answers):
        top = y + index * pitch
        c.box(x, top, wide, pitch - 1, (GREEN, RED, MIST)[index])
        end = c.keycap(key, x + 2, top + (pitch - 11) // 2, "plain6", WHITE)
        c.write(label, (end, top, width - end, pitch - 1), WHITE if code == "N" else NIGHT, c.body)
        c.button((x, top, wide, pitch), code)
