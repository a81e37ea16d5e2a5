"""The settings that belong to no game: languages, sound, the clock and the self-test."""

from pickpocket.home.dictionaries import dictionary_name, dictionary_order
from pickpocket.home.selftest import SelfTest
from pickpocket.system.ticks import FIRST_YEAR, LAST_YEAR
from pickpocket.ui.menu import Menu
from pickpocket.ui.options import Options
from pickpocket.ui.texts import LANGUAGES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.system.keys import Key


class DeviceSettings(Options):
    names = ("words", "menus", "sound", "clock", "self_test")

    def __init__(self, app: "App") -> None:
        super().__init__(app, app.say("settings"), app.settings)
        self.choices = {
            "words": dictionary_order(app) or ["en"],
            "menus": [""] + LANGUAGES,
            "sound": (True, False),
        }

    def shown(self, name: str) -> str:
        if name == "clock":
            return self.app.clock.date() or self.say("not_set")
        if name in ("words", "menus"):
            return dictionary_name(self.settings[name]) or self.say("as_words")
        return super().shown(name)

    def change(self, name: str, step: int) -> None:
        super().change(name, step)
        self.app.set_language()
        self.title = self.say("settings")

    def on_self_test(self) -> None:
        self.app.push(SelfTest(self.app))

    def on_clock(self) -> None:
        self.app.push(SetClock(self.app))


class SetClock(Menu):
    hints = ("UPDOWN move", "LEFTRIGHT change", "ENTER set", "BREAK back")
    names = ("year", "month", "day", "hour", "minute")

    def __init__(self, app: "App") -> None:
        super().__init__(app, app.say("clock"))
        self._fields = list(app.clock.calendar() or (FIRST_YEAR, 1, 1, 12, 0))

    def row(self, index: int) -> "tuple[str, str]":
        return self.say(self.names[index]), "%02d" % self._fields[index]

    def _range(self, index: int) -> "tuple[int, int]":
        year, month = self._fields[:2]
        days = 28 + (year % 4 == 0) if month == 2 else 30 + (month not in (4, 6, 9, 11))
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
        self.app.pop()
