"""Setting the date and the time."""

from pickpocket.system.dates import day_number
from pickpocket.system.ticks import FIRST_YEAR, LAST_YEAR
from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.system.hardware import Action
    from pickpocket.system.keys import Key


class SetClock(Menu):
    """It starts from `guess` if the board has no date, and calls any `then` once it is set."""

    hints = ("UPDOWN move", "LEFTRIGHT change", "ENTER set", "BREAK back")
    names = ("year", "month", "day", "hour", "minute")

    def __init__(
        self, app: "App", title: str, guess: "tuple[int, ...]" = (), then: "Action | None" = None
    ) -> None:
        super().__init__(app, title)
        self._fields = list(app.clock.calendar() or (guess or (FIRST_YEAR, 1, 1)) + (12, 0))
        self._then = then

    def row(self, index: int) -> "tuple[str, str]":
        return self.say(self.names[index]), "← %02d →" % self._fields[index]

    def keys_to(self, index: int) -> "list[str]":
        return super().keys_to(index)[:-1]  # with no ENTER, which would set the clock

    def _range(self, index: int) -> "tuple[int, int]":
        year, month = self._fields[:2]
        days = day_number(year, month + 1, 1) - day_number(year, month, 1)
        return ((FIRST_YEAR, LAST_YEAR), (1, 12), (1, days), (0, 23), (0, 59))[index]

    def key(self, key: "Key") -> None:
        if key.nav in ("LEFT", "RIGHT"):
            low, high = self._range(self.index)
            value = self._fields[self.index] + (1 if key.nav == "RIGHT" else -1)
            self._fields[self.index] = low + (value - low) % (high - low + 1)
            self._fields[2] = min(self._fields[2], self._range(2)[1])
        else:
            super().key(key)

    def choose(self, index: int) -> None:
        self.app.clock.set_calendar(*self._fields)
        self.screens.pop()
        if self._then:
            self._then()
