"""Snaffle's settings."""

from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.menu import Menu
from pickpocket.ui.options import Options
from pickpocket.ui.prompt import Prompt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.screens.lobby import Lobby

_SWITCH = (False, True)


class RuleSettings(Options):
    names = (
        "short", "quick", "referee", "rearrange", "limit", "auto", "hints", "join", "shortest",
        "house", "pick",
    )  # fmt: skip
    choices = {
        "short": _SWITCH,
        "quick": _SWITCH,
        "referee": _SWITCH,
        "rearrange": _SWITCH,
        "limit": (0, 10, 15, 20, 30, 60),
        "auto": (0, 3, 5, 8, 12, 20),
        "hints": _SWITCH,
        "join": _SWITCH,
        "shortest": (3, 4),
    }

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby.app, lobby.say("house_rules"), lobby.settings)
        self._lobby = lobby

    def shown(self, name: str) -> str:
        if name in ("limit", "auto") and self.settings[name]:
            return "%d s" % self.settings[name]
        return " ".join(self.settings[name]) if name == "pick" else super().shown(name)

    def on_house(self) -> None:
        self.screens.push(HouseWords(self._lobby))

    def on_pick(self) -> None:
        prompt = Prompt(self.app, self.say("pick"), self.say("pick_ask"), 4, self._set_keys)
        prompt.digits = True
        self.screens.push(prompt)

    def _set_keys(self, typed: str) -> str:
        keys = list(typed) or self.app.keys.pick
        if len(set(keys)) < 4:
            return self.say("pick_four")
        for key in ("Y", "N", "R", self.say("yes_key")):
            if key in keys:
                return self.say("pick_answer", key)
        if self.app.keys.clash(keys):
            return self.say("pick_clash")
        self.settings["pick"] = keys
        self.screens.pop()
        return ""


class HouseWords(Menu):
    hints = ("UPDOWN move", "ENTER forget", "BREAK back")

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby.app, lobby.say("house"))
        self._lobby = lobby
        self._words = lobby.house_words

    def count(self) -> int:
        return len(self._words) or 1

    def row(self, index: int) -> "tuple[str, str]":
        return self._words[index][:28] if self._words else self.say("none_stored"), ""

    def choose(self, index: int) -> None:
        if self._words:
            question = self.say("forget_ask", self._words[index])
            self.screens.push(Confirm(self.app, self.title, question, self._forget))

    def _forget(self) -> None:
        del self._words[self.index]
        self._lobby.save_words()
        self.index = max(0, self.index - 1)
