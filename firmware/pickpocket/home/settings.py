"""The settings that belong to no game: languages, sound, the clock, Family and so on."""

from pickpocket.home.dictionaries import dictionary_name, dictionary_order, language_order
from pickpocket.home.selftest import SelfTest
from pickpocket.ui.canvas import ROOMY
from pickpocket.ui.options import Options
from pickpocket.ui.set_clock import SetClock
from pickpocket.ui.texts import DEFAULT_LANGUAGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App


class DeviceSettings(Options):
    names: "tuple[str, ...]" = ("words", "menus", "sound", "motion", "clock", "self_test", "family")

    def __init__(self, app: "App") -> None:
        super().__init__(app, app.say("settings"), app.settings)
        if not app.clock.settable:  # a page, which nobody has soldered either
            self.names = self.names[:4] + self.names[6:]
        if app.canvas.layout == ROOMY:
            self.names += ("large",)
        self.choices = {
            "words": dictionary_order(app) or [DEFAULT_LANGUAGE],
            "menus": [""] + language_order(),
            "sound": (True, False),
            "motion": (True, False),
            "family": (False, True),
            "large": (False, True),
        }

    def shown(self, name: str) -> str:
        if name == "clock":
            return self.app.clock.date() or self.say("not_set")
        if name in ("words", "menus"):
            return dictionary_name(self.settings[name]) or self.say("as_words")
        return super().shown(name)

    def change(self, name: str, step: int) -> None:
        super().change(name, step)
        self.app.follow_settings()
        self.title = self.say("settings")

    def on_self_test(self) -> None:
        self.screens.push(SelfTest(self.app))

    def on_clock(self) -> None:
        self.screens.push(SetClock(self.app, self.say("clock")))
