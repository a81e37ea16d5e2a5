"""Snaffle's settings."""

from pickpocket.ui.menu import Options
from pickpocket.ui.prompt import Prompt


class HouseRules(Options):
    names = ("quick", "referee", "pick")
    choices = {"quick": (True, False), "referee": (False, True)}

    def shown(self, name: str) -> str:
        return " ".join(self.settings[name]) if name == "pick" else super().shown(name)

    def on_pick(self) -> None:
        prompt = Prompt(self.app, self.say("pick"), self.say("pick_ask"), 4, self._set_keys)
        prompt.digits = True
        self.app.push(prompt)

    def _set_keys(self, typed: str) -> str:
        keys = list(typed) or self.app.keys.pick
        if len(set(keys)) < 4:
            return self.say("pick_four")
        for key in ("Y", "N", self.say("yes_key")):
            if key in keys:
                return self.say("pick_answer", key)
        if self.app.keys.clash(keys):
            return self.say("pick_clash")
        self.settings["pick"] = keys
        self.app.pop()
        return ""
