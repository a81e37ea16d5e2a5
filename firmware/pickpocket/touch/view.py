"""A view draws one open screen for a finger or a wide window. The screen keeps all that matters."""

from pickpocket.ui.colours import MIST, PANEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from pickpocket.app import App
    from pickpocket.ui.canvas import Canvas, Rect
    from pickpocket.ui.screen import Screen

WIDE = 380  # pixels, from which things stand side by side


class Scroll:
    """Which rows of a list are in view."""

    def __init__(self) -> None:
        self.rect: Rect = (0, 0, 0, 0)
        self.pitch = 1
        self.first = self.shown = self.hidden = 0

    def fit(self, rect: "Rect", pitch: int, count: int) -> range:
        """Of `count` rows, those that `rect` now shows."""
        self.rect, self.pitch = rect, pitch
        self.shown = max(0, min(count, rect[3] // pitch))
        self.hidden = count - self.shown if self.shown else 0
        self.move(0)
        return range(self.first, self.first + self.shown)

    def move(self, rows: int) -> None:
        self.first = max(0, min(self.first + rows, self.hidden))

    def reveal(self, row: int) -> None:
        self.first = max(row - self.shown + 1, min(self.first, row))
        self.move(0)

    def draw_bar(self, c: "Canvas") -> None:
        """Along the right edge, if there is more than is in view."""
        x, y, width, height = self.rect
        if self.hidden:
            thumb = max(8, height * self.shown // (self.shown + self.hidden))
            c.fill(x + width - 2, y, 2, height, PANEL)
            c.fill(x + width - 2, y + (height - thumb) * self.first // self.hidden, 2, thumb, MIST)


class ScreenView:
    """By itself it draws a screen as a board does, which is what a new game gets."""

    drawn: "Sequence[str]" = ()  # the codes of the hints that it has buttons for, or no use for
    suits_keys = False  # whether it serves a keyboard too, on a wide canvas

    def __init__(self, screen: "Any", views: "Views") -> None:
        self.screen = screen
        self.views = views
        self.app = views.app
        self.say = views.app.say
        self.scroll = Scroll()

    def is_in_use(self) -> bool:
        c = self.app.canvas
        return bool(c.finger) or (self.suits_keys and c.width >= WIDE)

    def hints(self) -> "Sequence[str]":
        return [hint for hint in self.screen.hints if hint.split()[0] not in self.drawn]

    def typing(self) -> str:
        return "letters" if self.screen.types_words or self.screen.types_names else ""

    def reshape(self) -> None:
        """Mend what the screen has worked out from the canvas, with a finger or without."""

    def draw(self, c: "Canvas") -> None:
        self.screen.draw(c)


class Views:
    """Those of the open screens. `kinds` gives, for a package, pairs of a screen's class and its
    view's, from the most particular.
    """

    def __init__(
        self, app: "App", kinds: "Callable[[str], Sequence[tuple[type, type[ScreenView]]]]"
    ) -> None:
        self.app = app
        self._kinds = kinds
        self._open: list[ScreenView] = []

    def of(self, screen: "Screen") -> ScreenView:
        for view in self._open:
            if view.screen is screen:
                return view
        kinds = [kind for base, kind in self._kinds(self.app.package) if isinstance(screen, base)]
        view = (kinds[0] if kinds else ScreenView)(screen, self)
        self._open = [each for each in self._open if each.screen in self.app.screens.open] + [view]
        if view.is_in_use():
            view.reshape()
        return view

    def draw(self, c: "Canvas") -> None:
        view = self.of(self.app.screens.front)
        (view if view.is_in_use() else view.screen).draw(c)
