"""A mouse or a finger on the screen, for the simulator and the page. No board loads this.

A press means what the player saw. It acts only on a button that has been there, with that meaning,
for long enough to have been aimed at.
"""

from pickpocket.system.keys import is_own_letter
from pickpocket.system.ticks import after, elapsed
from pickpocket.ui.bar import Bar
from pickpocket_host.emulator.onboard.buttons import read_areas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.app import App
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
    """Its presses return the codes of the keys that they stand for."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self.bar = app.renderer.bar = _SteadyBar(app.say, app.keys)
        app.renderer.start_afresh()
        self._seen: tuple[object, ...] = (None,)
        self._since: dict[object, int] = {}  # when each button came to mean what it does
        self._run: tuple[Point, int, int] | None = None  # its spot, and its first and last ticks
        self._trace: list[Button] = []  # the tiles that have been passed since the press
        self._place: Point = _OFF_THE_SCREEN
        self.look(after(app.clock.now(), -REACTION_MS))

    def _state(self) -> "tuple[object, ...]":
        screen = self._app.screens.front
        return screen, screen.hints, screen.hint_size

    def is_behind(self) -> bool:
        """Whether it should `look` at once. That costs as much as drawing; this, nothing."""
        return self._state() != self._seen

    def look(self, now: int) -> "list[Area]":
        """Note what is on the screen."""
        before, self._seen = self._seen, self._state()
        if self._seen[0] is not before[0]:
            self._since, self._trace = {}, []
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
        if answers and not screen.hint_size:  # the first text of each is its key's
            return tuple((a.codes[0], " ".join(text[1] for text in a.texts[1:])) for a in answers)
        pairs = [hint.split() for hint in screen.hints]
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
        """One of the page's own buttons, which it makes of `hints`."""
        shown = self.hints
        self.look(self._app.clock.now())
        return (code,) if self._was_aimed_at((shown, code), code, _OFF_THE_SCREEN, at) else ()

    def drag(self, x: float, y: float) -> "Sequence[str]":
        """Over the tiles, from one that was pressed. TRACE starts the word afresh there."""
        if self.is_behind():
            self.look(self._app.clock.now())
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
        return ("ENTER",) if trace[1:] else ()

    def hover(self, x: float, y: float) -> None:
        c = self._app.canvas
        self.bar.held = 0 <= x < c.width and self._bar_top <= y < c.full_height
