"""Keeps the panel up to date with the front screen and the bar under it."""

from pickpocket.ui.bar import Bar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.system.hardware import Keys, Painter
    from pickpocket.ui.canvas import Canvas
    from pickpocket.ui.screen import Screen
    from pickpocket.ui.stack import ScreenStack
    from pickpocket.ui.texts import Texts


class Renderer:
    def __init__(
        self, painter: "Painter", screens: "ScreenStack", say: "Texts", keys: "Keys"
    ) -> None:
        self._painter = painter
        self._screens = screens
        self.bar = Bar(say, keys)
        self.drawn: Screen | None = None
        self.stale = True

    def redraw(self) -> None:
        """For changes that come from neither a key nor a tick."""
        self.stale = True

    def start_afresh(self) -> None:
        """Something has changed that no area's state tells of, such as the language."""
        self.drawn = None

    def refresh(self) -> bool:
        """Describe the screen if need be, and send some of what differs. False once all is sent."""
        painter = self._painter
        if self.drawn is not self._screens.front:
            self.drawn = self._screens.front
            self.bar.restart(self.drawn.app.clock.now())
            painter.canvas.forget_states()
            self.stale = True
        if self.stale:
            self.stale = False
            self.draw(painter.canvas)
        return painter.send_slice()

    def draw(self, c: "Canvas") -> None:
        c.begin()
        self.bar.draw(c, self._screens.front)
        (c.views or self._screens.front).draw(c)
        c.finish()
