"""The strip under the table: the news, the claim being typed, or the question of its validity."""

from pickpocket.ui.canvas import LEFT
from pickpocket.ui.colours import CLEAR, CYAN, GREEN, MIST, NIGHT, PANEL, RED, WHITE, YELLOW
from pickpocket.ui.font import CAPITALS, TEXT, font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.advice import Remark
    from pickpocket.ui.canvas import Canvas, Rect
    from pickpocket.ui.texts import Texts

_LONGEST_UNDER_A_TITLE = 31
_TIGHT_LINE = 10
# The bag's width, its figures' fonts and the height of a line; and the news's rows, in quarters.
_NEWS_LAYOUTS = ((44, CAPITALS[2:], 15, 9), (32, CAPITALS[4:], 10, 4))
# The height of a claim's title; the answers' width; and the question's fonts.
_CLAIM_LAYOUTS = ((16, 72, TEXT[1:]), (12, 54, TEXT[2:]))


def news_width(c: "Canvas") -> int:
    return c.width - _NEWS_LAYOUTS[c.layout][0] - 6


def draw_news(
    c: "Canvas", rect: "Rect", say: "Texts", left: int, prompt: str, colour: int, news: str
) -> None:
    """In areas of its own, since a drawn tile mostly leaves the news as it was."""
    _, y, width, height = rect
    bag, figures, line, quarters = _NEWS_LAYOUTS[c.layout]
    x = width - bag
    if c.area((x, y, bag, height), left):
        c.box(x, y, bag, height - 1, PANEL)
        c.write(str(left), (x, y, bag, height - line), WHITE, figures)
        c.write(say("left"), (x, y + height - line - 2, bag, line), MIST, c.small)
    fits = font("plain8").width(news) <= (x - 6) * quarters // 4
    top = line + 1 if fits else 0  # else the news takes the prompt's room too
    if c.area((0, y, x, top + 1 if fits else 0), (prompt, colour)) and fits:
        c.write(prompt, (3, y + 1, x - 6, top), colour, c.body, LEFT)
    if c.area((0, y + top, x, height - top), news, CLEAR):
        c.write(news, (3, y + top, x - 6, height - top - 1), WHITE, c.body, LEFT)


def draw_entry(c: "Canvas", rect: "Rect", title: str, text: str, invitation: str) -> None:
    x, y, width, height = rect
    if len(text) <= _LONGEST_UNDER_A_TITLE:
        line = _CLAIM_LAYOUTS[c.layout][0]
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
    meaning: "str | None",
    answers: "list[tuple[str, ...]]",
) -> None:
    """Up to four lines with their colours; and for each answer its code, its key and a label.

    The word's `meaning` goes under them. Where there is no room, it takes the third line's place.
    One that is None is yet to come, and has its room kept.
    """
    _, y, width, height = rect
    _, wide, question_fonts = _CLAIM_LAYOUTS[c.layout]
    if meaning != "":
        meaning = meaning or ""
        if (len(lines) + 1) * _TIGHT_LINE > height:
            meaning = lines.pop(2)[0][:2] + meaning
        rows = 2 if (len(lines) + 2) * _TIGHT_LINE <= height else 1
        pitch = height // (len(lines) + rows)
        text = font("plain6").clip(meaning, width - wide - 5, rows)
        place = (3, y + len(lines) * pitch, width - wide - 5, rows * pitch)
        c.write(text, place, CYAN, c.small, LEFT)
    else:
        pitch = height // max(3, len(lines))
    for index, (text, colour) in enumerate(lines):
        fonts = c.small if index else question_fonts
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
