"""The strip under the table: the news, the claim being typed, or the question of its validity."""

from pickpocket.ui.canvas import LEFT
from pickpocket.ui.colours import CLEAR, GREEN, MIST, NIGHT, PANEL, RED, WHITE
from pickpocket.ui.font import CAPITALS, font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.ui.canvas import Canvas, Rect
    from pickpocket.ui.texts import Texts

_LONGEST_UNDER_A_TITLE = 31
# The bag's width, its figures' fonts and the height of a line; and the news's rows, in quarters.
_NEWS_LAYOUTS = ((44, CAPITALS[2:], 15, 9), (32, CAPITALS[4:], 10, 4))
_TITLES = (16, 12)  # the height of a claim's, by layout


def news_width(c: "Canvas") -> int:
    return c.width - _NEWS_LAYOUTS[c.layout][0] - 6


def draw_news(
    c: "Canvas", rect: "Rect", say: "Texts", left: int, prompt: str, colour: int, news: str,
    fits: bool = False,
) -> None:  # fmt: skip
    """In areas of its own, since a drawn tile mostly leaves the news as it was."""
    _, y, width, height = rect
    bag, figures, line, quarters = _NEWS_LAYOUTS[c.layout]
    x = width - bag
    if c.area((x, y, bag, height), left):
        c.box(x, y, bag, height - 1, PANEL)
        c.write(str(left), (x, y, bag, height - line), WHITE, figures)
        if not (c.before and c.keep_rest()):
            c.write(say("left"), (x, y + height - line - 2, bag, line), MIST, c.small)
    fits = fits or font("plain8").width(news) <= (x - 6) * quarters // 4
    top = line + 1 if fits else 0  # else the news takes the prompt's room too
    if c.area((0, y, x, top + 1 if fits else 0), (prompt, colour)) and fits:
        c.write(prompt, (3, y + 1, x - 6, top), colour, c.body, LEFT)
    if c.area((0, y + top, x, height - top), news, CLEAR):
        c.write(news, (3, y + top, x - 6, height - top - 1), WHITE, c.body, LEFT)


def draw_entry(c: "Canvas", rect: "Rect", title: str, text: str, invitation: str) -> None:
    x, y, width, height = rect
    if len(text) <= _LONGEST_UNDER_A_TITLE:
        line = _TITLES[c.layout]
        c.write(title, (3, y, width - 6, line), NIGHT, c.body, LEFT)
        x, y, width, height = 2, y + line, width - 4, height - line - 2
    c.box(x, y, width, height, NIGHT)
    if text:
        c.write(text, (x + 3, y, width - 4, height), WHITE, CAPITALS[2:], LEFT)
    else:
        c.write(invitation, (x + 3, y, width - 4, height), MIST, c.small, LEFT)


def draw_answers(c: "Canvas", rect: "Rect", answers: "list[tuple[str, ...]]") -> None:
    """Each has its code, its key and a label."""
    x, y, width, height = rect
    pitch = height // len(answers)
    for index, (code, key, label) in enumerate(answers):
        top = y + index * pitch
        c.box(x, top, width, pitch - 1, (GREEN, RED, MIST)[index])
        end = c.keycap(key, x + 2, top + (pitch - 11) // 2, "plain6", WHITE)
        ink = WHITE if code == "N" else NIGHT
        c.write(label, (end, top, x + width - end, pitch - 1), ink, c.body)
        c.button((x, top, width, pitch), code)
