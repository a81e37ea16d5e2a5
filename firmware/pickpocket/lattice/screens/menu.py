"""Lattice's own menu."""

from pickpocket.lattice.rules import MODES
from pickpocket.lattice.screens.wording import way_of
from pickpocket.lattice.streak import date_of, day_of
from pickpocket.system import loader
from pickpocket.system.ticks import FIRST_YEAR
from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.lattice.screens.dealing import Dealing
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.system.keys import Key

_HINTS = ("UPDOWN move", "ENTER choose", "HELP help", "BREAK back")
_OTHER_HINTS = {"play": ("LEFTRIGHT way",), "party": ("N names",), "daily": ("LEFTRIGHT which",)}


class LatticeMenu(Menu):
    names = (
        "play", "party", "daily", "build", "code", "rules", "look", "best", "today", "reports",
    )  # fmt: skip
    explained = True

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby.app, lobby.say("lattice"))
        self._lobby = lobby
        self.players = 2
        self.so_far: str | None = None  # the party's running total, once its row has been reached
        self._days_back = 0
        self._ahead: Dealing | None = None
        self.follow_row()

    def follow_row(self) -> None:
        name = self.names[self.index]
        others: tuple[str, ...] = _OTHER_HINTS.get(name, ())
        if name == "party" and self.so_far:
            others += ("R reset",)
        self.hints = _HINTS[:2] + others + _HINTS[2:]

    def _day(self) -> str:
        today = self.app.clock.date()
        return today and date_of(day_of(today) - self._days_back)

    def row(self, index: int) -> "tuple[str, str]":
        settings, name = self._lobby.settings, self.names[index]
        value = ""
        if name == "play":
            way = way_of(self.say, settings["mode"], settings["seconds"])
            value = "← {0}x{0}  {1} →".format(settings["size"], way)
        elif name == "party":
            value = "← %d →" % self.players
        elif name == "daily" and (value := self._day()):
            streak = self._lobby.streak
            played, days = streak.has(value), streak.days(value)
            if not self._days_back:
                value = self.say("streak", days) if days else self.say("today")
            value = "← %s%s →" % ("✓ " if played else "", value)
        elif name == "rules":
            value = settings["name"]
        return self.say(name), value

    def about(self) -> str:
        name = self.names[self.index]
        if name == "play":
            return self.say(self._lobby.settings["mode"] + "_about")
        if name == "party" and self.so_far:
            return self.so_far
        if name == "daily" and self._days_back:
            return self.say("practice_about")
        return (name == "daily" and self._lobby.daily_line(self._day())) or super().about()

    def key(self, key: "Key") -> None:
        name, settings = self.names[self.index], self._lobby.settings
        step = {"LEFT": -1, "RIGHT": 1}.get(key.nav)
        if key.code == "HELP":
            self.app.show_help()
        elif name == "play" and step:
            settings["mode"] = MODES[(MODES.index(settings["mode"]) + step) % len(MODES)]
            settings.save()
            self._lobby.played = ""
        elif name == "party" and (step or key.nav in ("2", "3", "4")):
            self.players = (self.players - 2 + step) % 3 + 2 if step else int(key.nav)
        elif name == "party" and key.code in ("N", "R"):
            self.screens.soon(self.on_party, key.code)
        elif name == "daily" and step and self._day():
            most = day_of(self.app.clock.date()) - day_of("%d-01-01" % FIRST_YEAR)
            self._days_back = max(0, min(self._days_back - step, most))
        else:
            super().key(key)
            self.follow_row()
            if self.names[self.index] == "party" and self.so_far is None:
                self.screens.soon(self._recall_party)

    def choose(self, index: int) -> None:
        if self._ahead and self.names[index] not in ("play", "party"):
            self._ahead = None  # the row may change the settings, or need the solver or the room
            loader.drop_all_but(self._loaded)
        super().choose(index)

    def _dealing(self) -> "Dealing":
        if not self._ahead:
            self._loaded = loader.loaded()
            from pickpocket.lattice.screens.dealing import Dealing

            self._ahead = Dealing(self._lobby)
        return self._ahead

    def work(self) -> bool:
        return self.names[self.index] in ("play", "party") and self._dealing().step()

    def deal(self, party: "dict[str, Any]") -> None:
        dealing, self._ahead = self._dealing(), None
        dealing.start(party)

    def on_play(self) -> None:
        self.deal({})

    def on_daily(self) -> None:
        self._lobby.start("daily&day=" + self._day() if self._days_back else "daily")

    def _recall_party(self) -> None:
        self.so_far = ""
        if self.app.storage.size("lattice-party"):
            self.on_party("")

    def on_party(self, code: str = "ENTER") -> None:
        from pickpocket.lattice.screens.party_row import PartyRow

        PartyRow(self).take(code)

    def on_build(self) -> None:
        from pickpocket.lattice.screens.build import Build

        self.screens.push(Build(self._lobby))

    def on_code(self) -> None:
        from pickpocket.lattice.screens.build import EnterCode

        self.screens.push(EnterCode(self._lobby))

    def on_rules(self) -> None:
        from pickpocket.lattice.screens.options import GameSettings

        self.screens.push(GameSettings(self._lobby))

    def on_look(self) -> None:
        from pickpocket.lattice.screens.options import Look

        self.screens.push(Look(self._lobby))

    def on_best(self) -> None:
        from pickpocket.lattice.screens.best_scores import BestScores

        self.screens.push(BestScores(self._lobby))

    def on_today(self) -> None:
        from pickpocket.lattice.screens.day_scores import DayScores

        self.screens.push(DayScores(self._lobby))

    def on_reports(self) -> None:
        from pickpocket.lattice.screens.saved import SavedReports

        self.screens.push(SavedReports(self._lobby))
