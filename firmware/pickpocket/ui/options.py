"""Lists of settings."""

from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pickpocket.app import App
    from pickpocket.system.keys import Key
    from pickpocket.system.storage import Settings


class Options(Menu):
    """Settings. A row with an entry in `choices` steps through them; any other calls `on_name`."""

    hints: "Sequence[str]" = ("UPDOWN move", "LEFTRIGHT change", "ENTER choose", "BREAK back")
    choices: "dict[str, Sequence[Any]]" = {}
    explained = True

    def __init__(self, app: "App", title: str, settings: "Settings") -> None:
        super().__init__(app, title)
        self.settings = settings

    def shown(self, name: str) -> str:
        """The value of a row, in words."""
        if name not in self.choices:
            return "→"
        value = self.settings[name]
        if not value or value is True:
            return self.say("on" if value else "off")
        return str(value) if isinstance(value, int) else self.say("is_" + value)

    def row(self, index: int) -> "tuple[str, str]":
        name = self.names[index]
        return self.say(name), ("← %s →" if name in self.choices else "%s") % self.shown(name)

    def change(self, name: str, step: int) -> None:
        choices, value = self.choices[name], self.settings[name]
        place = choices.index(value) + step if value in choices else 0
        self.settings[name] = choices[place % len(choices)]

    def rest(self) -> None:
        self.settings.save()

    def back(self) -> None:
        self.settings.save()
        super().back()

    def key(self, key: "Key") -> None:
        name = self.names[self.index]
        if name in self.choices and key.nav in ("LEFT", "RIGHT", "ENTER"):
            self.change(name, -1 if key.nav == "LEFT" else 1)
        else:
            super().key(key)
