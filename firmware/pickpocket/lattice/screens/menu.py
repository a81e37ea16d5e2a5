"""Lattice's own menu."""

from pickpocket.lattice.rules import CLASSIC, LONGEST_NAME, MODES, seconds_for
from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.rules import Round
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.system.roster import Profile

_HINTS = ("UPDOWN move", "ENTER choose", "HELP help", "BREAK back")
_OTHER_HINTS = {"play": ("LEFTRIGHT way",), "party": ("N names",)}


class LatticeMenu(Menu):
    names = (
        "play", "party", "daily", "build", "code", "rules", "look", "best", "today", "reports",
    )  # fmt: skip
    explained = True

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby.app, lobby.say("lattice"))
        self._lobby = lobby
        self._players = 2
        self._follow_row()

    def follow(self, link: str, unfinished: "Round | None") -> None:
        """At once, or after a question if that would end an `unfinished` game."""
        lobby, screens = self._lobby, self.screens
        if not unfinished:
            screens.soon(lobby.start, link)
            return
        ask = Confirm(
            self.app, self.title, self.say("discard"), lambda: screens.soon(lobby.start, link)
        )
        ask.otherwise = lambda: screens.replace(lobby.play, unfinished, True)
        screens.push(ask)

    def _follow_row(self) -> None:
        self.hints = _HINTS[:2] + _OTHER_HINTS.get(self.names[self.index], ()) + _HINTS[2:]

    def row(self, index: int) -> "tuple[str, str]":
        settings, name = self._lobby.settings, self.names[index]
        value = ""
        if name == "play":
            mode = settings["mode"]
            seconds = seconds_for(mode, settings["seconds"])
            time = "%d:%02d" % divmod(seconds, 60) if seconds else self.say("untimed")
            way = time if mode == CLASSIC else self.say("is_" + mode)
            value = "← {0}x{0}  {1} →".format(settings["size"], way)
        elif name == "party":
            value = "← %d →" % self._players
        elif name == "daily":
            today, streak = self.app.clock.date(), self._lobby.streak
            days = streak.days(today)
            value = self.say("streak", days) if days else ""
            if today and today == streak.date:
                value = "✓ " + value
        elif name == "rules":
            value = settings["name"]
        return self.say(name), value

    def about(self) -> str:
        name, streak = self.names[self.index], self._lobby.streak
        if name == "play":
            return self.say(self._lobby.settings["mode"] + "_about")
        if name == "daily" and streak.date and streak.date == self.app.clock.date():
            return self._lobby.daily_line(
                streak.date, streak.rank, streak.words, streak.days(streak.date)
            )
        return super().about()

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
            self._players = (self._players - 2 + step) % 3 + 2 if step else int(key.nav)
        elif name == "party" and key.code == "N":
            self.screens.soon(self._ask_names)
        else:
            super().key(key)
            self._follow_row()

    def on_play(self) -> None:
        self.screens.soon(self._lobby.start)

    def on_daily(self) -> None:
        self.screens.soon(self._lobby.start, "daily")

    def on_party(self) -> None:
        if self.app.storage.size("players"):
            self.screens.soon(self._ask_names)
        else:  # nobody is known yet, so they go by numbers
            self.screens.soon(self._lobby.start, "", {"totals": [0] * self._players})

    def _ask_names(self) -> None:
        from pickpocket.ui.naming import Naming

        title = self.say("party")
        naming = Naming(self.app, title, "who_is", self._players, LONGEST_NAME, self._seat)
        self.screens.push(naming)

    def _seat(self, people: "list[Profile]") -> None:
        names, colours = [each.name for each in people], [each.colour for each in people]
        party = {"totals": [0] * len(people), "names": names, "colours": colours}
        self.screens.soon(self._lobby.start, "", party)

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
        from pickpocket.lattice.screens.tables import BestScores

        self.screens.push(BestScores(self._lobby))

    def on_today(self) -> None:
        from pickpocket.lattice.screens.tables import DayScores

        self.screens.push(DayScores(self._lobby))

    def on_reports(self) -> None:
        from pickpocket.lattice.screens.tables import SavedReports

        self.screens.push(SavedReports(self._lobby))
