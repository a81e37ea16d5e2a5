"""The views of Snaffle's table: in play, at a verdict, and in the review."""

from pickpocket.snaffle.match import JUDGING, OPEN
from pickpocket.snaffle.screens.strip import draw_entry
from pickpocket.snaffle.screens.verdict import ask, verdict_lines
from pickpocket.touch.parts import (
    button_height,
    buttons_under,
    capital,
    card,
    cells,
    cut,
    height_of,
    inside,
    meaning_fonts,
    push_button,
    split,
    write_all,
)
from pickpocket.touch.reading import PagerView
from pickpocket.touch.tabletop import Tabletop
from pickpocket.touch.view import WIDE, ScreenView
from pickpocket.ui.colours import CREAM, CYAN, GREEN, MIST, NIGHT, PANEL, RED, SLATE, WHITE
from pickpocket.ui.font import CAPITALS, TEXT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from pickpocket.snaffle.screens.review import Review
    from pickpocket.snaffle.screens.stored import Stored
    from pickpocket.snaffle.screens.table import Table
    from pickpocket.touch.parts import Paragraph
    from pickpocket.touch.view import Views
    from pickpocket.ui.canvas import Canvas, Rect

_LEAST_TABLE = 130  # in height. A verdict that would leave it less takes all the room.
_NEWS = 32
_ENTRY = 54
_BAG = 46
_KEYED_ANSWERS = 34  # their height
_WORD = 40  # the height of a claim's tiles
_ANSWERS = {"Y": (GREEN, NIGHT), "N": (RED, WHITE), "R": (MIST, NIGHT)}
_HINTS = ("HINT hint", "UNDO undo", "BREAK pause", "HELP help")


def _spaced(text: str) -> str:
    """So that a long OLD+LETTERS=NEW may break there, and stay large."""
    return text.replace("+", " + ").replace("=", " = ")


class TableView(ScreenView):
    screen: "Table"
    drawn = ("STORED",)
    suits_keys = True  # at a verdict. In play, the board's own table names the keys.

    def __init__(self, screen: "Table", views: "Views") -> None:
        super().__init__(screen, views)
        self.tabletop = Tabletop(screen.layout, self.app.motion)
        self._judged: object = None  # the claim that `_said` is about
        self._said: list[Paragraph] = []
        self._meaning = ""

    def typing(self) -> str:
        return "letters" if self.screen.view.person_is_typing() else ""

    def hints(self) -> "Sequence[str]":
        view = self.screen.view
        if view.stage != OPEN and not view.person_is_typing():
            return ()
        stored = ["STORED stored"] if any(self.tabletop.stored) else []
        return stored + list(_HINTS if view.stage == OPEN else super().hints())

    def reshape(self) -> None:
        table = self.screen
        table.layout.measure()
        claim = table.view.claims[0] if table.view.stage == JUDGING else None
        table.arrange(None, table.layout.newest)
        if claim:
            ask(table, claim)
            table.arrange(claim)

    def draw(self, c: "Canvas") -> None:
        table, whole = self.screen, (0, 0, c.width, c.height)
        view = table.view
        if view.stage == JUDGING:
            self._draw_verdict(c, whole)
            return
        if not c.finger:
            table.draw(c)
            return
        tall = button_height(c) + (6 if c.width >= WIDE else _NEWS)
        top, strip = cut(whole, -max(tall, _ENTRY) if view.person_is_typing() else -tall)
        if view.stage == OPEN:
            self.tabletop.draw(c, top, None, table.game.turn() if table._lit else -1)
            self._draw_news(c, strip)
            return
        self.tabletop.draw(c, top)
        title = table._claim_title()
        if c.area(strip, (view.text, title), table.layout.corners[view.seat].colour):
            invitation = self.say("type_word") if view.person_is_typing() else ""
            draw_entry(c, strip, title, view.text, invitation)

    def _draw_news(self, c: "Canvas", strip: "Rect") -> None:
        table, game = self.screen, self.screen.game
        news, row = split(strip, -210) if c.width >= WIDE else cut(strip, _NEWS)
        if c.area(news, table._news):
            c.write(table._news, inside(news, 4, 2), WHITE, c.body)
        button, bag = split(row, -_BAG)
        if c.area(button, table._prompt):
            player = game.players[game.turn()]
            drawing = game.left() and not (player.level or game.rules.auto)
            card(c, button, table.layout.corners[game.turn()].colour if drawing else SLATE)
            label, prompt = cut(inside(button, 4, 4), -11)
            name, ink = "draw" if game.left() else "end", NIGHT if drawing else WHITE
            c.write(capital(self.say(name)), label, ink, TEXT if label[3] >= 20 else c.body)
            c.write(table._prompt, prompt, ink, c.small)
            c.button(button, "SPACE" if game.left() else "END")
        if c.area(bag, game.left()):
            card(c, bag)
            count, label = cut(inside(bag, 2, 4), -11)
            c.write(str(game.left()), count, WHITE, CAPITALS[2:])
            c.write(self.say("left"), label, MIST, c.small)

    def _verdict(self) -> "list[Paragraph]":
        """What is claimed, what is known of it, its meaning, and last the question."""
        table = self.screen
        claim, fonts = table.view.claims[0], meaning_fonts(self.app)
        if self._judged is not claim:
            self._judged, self._meaning = claim, ""
            lines = verdict_lines(table, claim)
            self._said = [(_spaced(text), ink, TEXT[1:]) for text, ink in lines[1:]]
            self._said.append((lines[0][0], WHITE, TEXT if fonts == TEXT else TEXT[1:]))
        self._meaning = self._meaning or table.lobby.meaning(claim.word)  # it may be on its way
        meaning = [(self._meaning, CYAN, fonts)] if self._meaning else []
        return self._said[:-1] + meaning + self._said[-1:]

    def _draw_verdict(self, c: "Canvas", room: "Rect") -> None:
        table, said = self.screen, self._verdict()
        claim = table.view.claims[0]
        if c.width >= WIDE:
            top, room = split(room, -max(240, c.width // 2))
            self.tabletop.draw(c, top, claim)
        else:
            need = height_of(said, c.width - 20) + _WORD + button_height(c) + 16
            if c.height - need >= _LEAST_TABLE:
                top, room = cut(room, -max(need, c.height // 2))
                self.tabletop.draw(c, top, claim)
        room = self._draw_answers(c, room) if table.answers else room
        if c.area(room, tuple(said)):
            card(c, inside(room, 2, 0))
            word, rest = cut(cut(inside(room, 10, 5), 3)[1], min(_WORD, room[3] // 5 - 3))
            if len(claim.word) * 9 <= word[2]:
                c.word(table.game.shown(claim.word).replace("*", "?"), word)
            else:
                rest = inside(room, 10, 5)
            write_all(c, said, rest)

    def _draw_answers(self, c: "Canvas", room: "Rect") -> "Rect":
        """Returns the room above them."""
        answers = self.screen.answers
        if c.finger:
            return buttons_under(c, room, [(a[2], a[0]) + _ANSWERS[a[0]] for a in answers])
        room, row = cut(room, -_KEYED_ANSWERS)
        if c.area(row, tuple(answers)):
            places = cells(inside(row, 2, 1), len(answers), len(answers))
            for place, (code, key, label) in zip(places, answers):
                x, y, width, height = place
                card(c, place, _ANSWERS[code][0])
                end = c.keycap(key, x + 6, y + (height - 12) // 2, "plain8", WHITE)
                c.write(label, (end + 1, y, x + width - end - 4, height), _ANSWERS[code][1], c.body)
                c.button(place, code)
        return room


class StoredView(PagerView):
    screen: "Stored"

    def typing(self) -> str:
        return "letters" if self.screen.table.view.person_is_typing() else ""

    def paragraphs(self, section: int) -> "Iterable[tuple[str, int]]":
        table, none = self.screen.table, self.say("none_stored")
        view: Any = self.views.of(table)
        yield self.say("in_pool", " ".join(sorted(table.game.pool)) or none), CREAM
        for seat, words in enumerate(view.tabletop.stored):
            yield "", CREAM
            colour = table.layout.corners[seat].colour
            yield table.name(seat) + ":  " + ("  ".join(words) or none), colour


class ReviewView(ScreenView):
    screen: "Review"
    drawn = ("LEFTRIGHT", "UPDOWN")

    def __init__(self, screen: "Review", views: "Views") -> None:
        super().__init__(screen, views)
        self._tabletop = Tabletop(screen.layout, self.app.motion)

    def reshape(self) -> None:
        self.screen.lay_out()

    def draw(self, c: "Canvas") -> None:
        review, room = self.screen, (0, 0, c.width, c.height)
        if c.width >= WIDE:
            top, room = split(room, -200)
        else:
            need = (180 if self.app.settings["large"] else 110) + button_height(c)
            top, room = cut(room, max(_LEAST_TABLE, c.height - need))
        self._tabletop.draw(c, top)
        room, row = cut(room, -button_height(c))
        if c.area(room, (review.place, review.missed, review.meaning)):
            card(c, room)
            said: list[Paragraph] = [(review.place, MIST, TEXT[2:])]
            said.append((_spaced(review.missed), WHITE, TEXT[1:]))
            if review.meaning:
                said.append((review.meaning, CYAN, meaning_fonts(self.app)))
            write_all(c, said, inside(room, 8, 3))
        if c.area(row, None):
            steps = (("←←", "UP"), ("←", "LEFT"), ("→", "RIGHT"), ("→→", "DOWN"))
            for place, (label, code) in zip(cells(row, 4, 4), steps):
                push_button(c, place, label, code, *((PANEL, WHITE) if label[1:] else ()))
