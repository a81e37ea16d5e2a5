"""A mouse or a finger on the screen, for the simulator and the page. No board loads this.

A press means what the player saw. It acts only on a button that has been there, with that meaning,
for long enough to have been aimed at.

The actions are `press`, `drag`, `release`, `hover`, `wheel` and `press_hint`. Places are in the
canvas's pixels. Send every press's moves and its release, and take the codes that any action
returns for keys: a row of a list that can scroll acts on release. Step the app after each, codes or
none, since a list may have scrolled.
"""

from pickpocket.system.keys import is_own_letter
from pickpocket.system.ticks import after, elapsed
from pickpocket.ui.bar import Bar
from pickpocket_host.emulator.onboard.buttons import TWO_WAYS, read_areas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pickpocket.app import App
    from pickpocket.touch.view import ScreenView, Scroll
    from pickpocket.ui.canvas import Canvas
    from pickpocket.ui.screen import Screen
    from pickpocket_host.emulator.onboard.buttons import Area, Button

    Point = tuple[float, float]

REACTION_MS = 400  # to see a button, and to reach it
_RUN_MS = 500  # presses on one spot that follow within this were all aimed before the first
_SPOT = 12  # pixels by which they may differ
_MEANT_FOR_RUNS = ("SPACE", "TILE", "DELETE", "LEFT", "RIGHT", "UP", "DOWN")
_OFF_THE_SCREEN = (-99, -99)  # where the page's own buttons count as lying
_TILE_REACH = 0.42  # of its side, from its middle: a diagonal stroke misses its neighbours
_LEAST_DRAG = 6  # pixels, from which a press on a list scrolls it and chooses nothing
_NOTCH = 24  # pixels of the wheel to a row, where the arrows do the scrolling
_LIST_HINTS = ("UPDOWN move", "UPDOWN your_words", "LEFTRIGHT page", "LEFTRIGHT category")
_STRIDE = 3  # pixels between the places that are tried along a quick stroke


class _SteadyBar(Bar):
    """While it is `held`, its hints keep to their page."""

    held = False
    drawn = False  # since the pointer last looked

    def tick(self, now: int) -> bool:
        if self.held and not self._warning:
            self._since = now
        return super().tick(now)

    def draw(self, c: "Canvas", screen: "Screen") -> None:
        self.drawn = not c.takes_clicks
        super().draw(c, screen)


def _apart(one: "Point", other: "Point") -> float:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


class Pointer:
    """Its presses return the codes of the keys that they stand for.

    `hints` has a code and a text for each button that a page should show beside the canvas. With a
    finger, it leaves out whatever has a button on the canvas, such as a menu's choice, Snaffle's
    Draw, Yes and No. A code may be LEFTRIGHT or UPDOWN, which stands for two buttons.
    """

    def __init__(self, app: "App") -> None:
        self._app = app
        self.bar = app.renderer.bar = _SteadyBar(app.say, app.keys)
        app.renderer.start_afresh()
        self._seen: tuple[object, ...] = (None,)
        self._since: dict[object, int] = {}  # when each button came to mean what it does
        self._run: tuple[Point, int, int] | None = None  # its spot, and its first and last ticks
        self._trace: list[Button] = []  # the tiles that have been passed since the press
        self._place: Point = _OFF_THE_SCREEN
        self._list: Scroll | None = None  # that the press is on
        self._due: Sequence[str] = ()  # on release, unless that list has been dragged
        self._rolled = 0.0  # pixels that have yet to make a row
        self.look(after(app.clock.now(), -REACTION_MS))

    def _state(self) -> "tuple[object, ...]":
        screen, c = self._app.screens.front, self._app.canvas
        shape = c.width, c.full_height, c.finger
        return screen, tuple(self._named_hints()), screen.hint_size, shape, self.typing()

    def _view(self) -> "ScreenView | None":
        """The one that draws the front screen, if people are tapping."""
        c = self._app.canvas
        return c.views.of(self._app.screens.front) if c.finger else None

    def _named_hints(self) -> "Sequence[str]":
        view = self._view()
        return view.hints() if view else self._app.screens.front.hints

    def typing(self) -> str:
        """What can be typed just now: "letters", "digits", a lattice's "code", or "" for nothing.

        When it changes, the pointer `is_behind`. It is always "" before the first `reshape`.
        """
        views = self._app.canvas.views
        return str(views.of(self._app.screens.front).typing()) if views else ""

    def is_behind(self) -> bool:
        """Whether it should `look` at once. That costs as much as drawing; this, nothing."""
        return self._state() != self._seen

    def look(self, now: int) -> "list[Area]":
        """Note what is on the screen."""
        before, self._seen = self._seen, self._state()
        if self._seen[0] is not before[0]:
            self._since, self._trace, self._list, self._due = {}, [], None, ()
        areas = read_areas(self._app)
        self._buttons = [button for area in areas for button in area.buttons]
        self._bar_top = areas[-1].rect[1]
        self.hints = self._hints()
        meanings: list[object] = [button.meaning for button in self._buttons]
        meanings += [(self.hints, code) for code, _ in self.hints]
        self._since = {meaning: self._since.get(meaning, now) for meaning in meanings}
        return areas

    def _hints(self) -> "tuple[tuple[str, str], ...]":
        """Each with its text. A screen that hides its hints to make room for answers has those."""
        screen = self._app.screens.front
        answers = [each for each in self._buttons if len("".join(each.codes)) == 1]
        if answers and not (screen.hint_size or self._view()):  # the first text is the key's
            return tuple((a.codes[0], " ".join(text[1] for text in a.texts[1:])) for a in answers)
        pairs = [hint.split() for hint in self._named_hints()]
        return tuple((code, self._app.say(name)) for code, name in pairs if not is_own_letter(code))

    def _was_aimed_at(self, meaning: object, code: str, spot: "Point", at: int) -> bool:
        run, first = self._run, at
        if run and _apart(run[0], spot) <= _SPOT and elapsed(run[2], at) < _RUN_MS:
            first = run[1]
        self._run = spot, first, at
        since = self._since.get(meaning)
        if since is None:
            return False
        if code in _MEANT_FOR_RUNS and elapsed(since, at) >= 2 * REACTION_MS:
            return True  # whoever has gone on for so long has seen it
        if elapsed(since, first) < REACTION_MS:
            return False
        # "ok" or "done" may look just the same for the next player, but it is another.
        is_hint = spot is _OFF_THE_SCREEN or spot[1] >= self._bar_top
        paging = code + " page" in self._app.screens.front.hints
        if is_hint and code in ("ENTER", "BREAK") and not paging:
            self._since[meaning] = at
        return True

    def press(self, x: float, y: float, slop: int, at: int) -> "Sequence[str]":
        """`slop` is the pixels by which it may miss."""
        self.look(self._app.clock.now())
        self._trace, self._place = [], (x, y)
        view = self._view()
        self._list, self._due, self._rolled = None, (), 0
        codes = self._aim(x, y, slop, at)
        if view and view.scroll.hidden and not self._trace:
            left, top, width, height = view.scroll.rect
            if left <= x < left + width and top <= y < top + height:
                self._list, self._due = view.scroll, codes
                return ()
        return codes

    def _aim(self, x: float, y: float, slop: int, at: int) -> "Sequence[str]":
        nearest, least = None, slop + 1.0
        for button in self._buttons:
            if button.distance(x, y) < least:
                nearest, least = button, button.distance(x, y)
        if not nearest:
            return ()
        code = "TILE" if nearest.is_tile() else "".join(nearest.codes)
        if not self._was_aimed_at(nearest.meaning, code, (x, y), at):
            return ()
        if nearest.is_tile():
            self._trace = [nearest]
        return nearest.codes

    def press_hint(self, code: str, at: int) -> "Sequence[str]":
        """One of the page's own buttons, which it makes of `hints`.

        For one of a two-way hint's, `code` is LEFT, RIGHT, UP or DOWN.
        """
        shown = self.hints
        named = ([both for both, _ in shown if code in TWO_WAYS.get(both, ())] or [code])[0]
        self.look(self._app.clock.now())
        return (code,) if self._was_aimed_at((shown, named), code, _OFF_THE_SCREEN, at) else ()

    def drag(self, x: float, y: float) -> "Sequence[str]":
        """Over the tiles, from one that was pressed. TRACE starts the word afresh there.

        From a press on a list, it scrolls that.
        """
        if self.is_behind():
            self.look(self._app.clock.now())
        if self._list:
            if not self._due or _apart(self._place, (x, y)) >= _LEAST_DRAG:
                self._roll(self._list, self._place[1] - y)
                self._place, self._due = (x, y), ()
            return ()
        (from_x, from_y), trace = self._place, self._trace
        self._place, passed = (x, y), len(trace)
        length = _apart((from_x, from_y), (x, y))
        tiles = [each for each in self._buttons if each.is_tile() and each.distance(x, y) <= length]
        steps = int(length) // _STRIDE + 1 if trace else 0
        for step in range(1, steps + 1):
            at_x, at_y = from_x + (x - from_x) * step / steps, from_y + (y - from_y) * step / steps
            for tile in tiles:
                left, top, side, _ = tile.rect
                off = (at_x - left - side / 2) ** 2 + (at_y - top - side / 2) ** 2
                if off <= (side * _TILE_REACH) ** 2 and tile.codes != trace[-1].codes:
                    trace.append(tile)
        codes = [tile.codes[0] for tile in trace[passed:]]
        return ["TRACE"] + codes if codes and passed == 1 else codes

    def release(self) -> "Sequence[str]":
        """It enters a traced word, unless time has run out and taken the tiles away."""
        if self.is_behind():
            self.look(self._app.clock.now())
        trace, self._trace = self._trace, []
        due, self._due, self._list = self._due, (), None
        return ("ENTER",) if trace[1:] else due

    def _rows(self, pixels: float, pitch: int) -> int:
        self._rolled += pixels
        rows = round(self._rolled / pitch)
        self._rolled -= rows * pitch
        return rows

    def _roll(self, scroll: "Scroll", pixels: float) -> None:
        scroll.move(self._rows(pixels, scroll.pitch))
        self._app.renderer.redraw()

    def wheel(self, dy: float) -> "Sequence[str]":
        """By so many pixels, towards the end of the screen's list if it is positive."""
        screen, view = self._app.screens.front, self._view()
        if view:
            self._roll(view.scroll, dy)
            return ()
        rows = self._rows(dy, _NOTCH)
        if hasattr(screen, "keys_to"):  # a menu, whose arrows would go round
            menu: Any = screen
            rows = max(-menu.index, min(rows, menu.count() - 1 - menu.index))
        elif "LEFTRIGHT page" in screen.hints:
            rows = max(-1, min(rows, 1))
        if not any(hint in screen.hints for hint in _LIST_HINTS):
            return ()
        return ["DOWN"] * rows + ["UP"] * -rows

    def hover(self, x: float, y: float) -> None:
        c = self._app.canvas
        self.bar.held = 0 <= x < c.width and self._bar_top <= y < c.full_height
