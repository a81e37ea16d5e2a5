"""Asking who is in a party."""

from pickpocket.lattice.rules import LONGEST_NAME
from pickpocket.system.roster import MOST_HANDICAP
from pickpocket.ui.naming import Naming

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pickpocket.app import App
    from pickpocket.system.keys import Key
    from pickpocket.system.roster import Profile


class PartyNames(Naming):
    """The arrows give a child's handicap, which Snaffle remembers too."""

    hints = ("ENTER ok", "LEFTRIGHT handicap", "UPDOWN colour", "DELETE delete", "BREAK back")

    def __init__(self, app: "App", count: int, done: "Callable[[list[Profile]], None]") -> None:
        super().__init__(app, app.say("party"), "who_is", count, LONGEST_NAME, done)

    def ask(self) -> None:
        super().ask()
        self._choose(0)
        self._kind_chosen = False

    def _choose(self, handicap: int) -> None:
        self._handicap = steps = handicap % (MOST_HANDICAP + 1)
        self.note = "←  %s  →" % self.say("child" if steps else "person", steps)

    def recall(self, profile: "Profile") -> None:
        super().recall(profile)
        if not self._kind_chosen:
            self._choose(profile.handicap)

    def key(self, key: "Key") -> None:
        if key.nav in ("LEFT", "RIGHT"):
            self._kind_chosen, self.complaint = True, ""
            self._choose(self._handicap + (1 if key.nav == "RIGHT" else -1))
        else:
            super().key(key)

    def profile_for(self, name: str) -> "Profile":
        profile = super().profile_for(name)
        profile.handicap = self._handicap
        return profile
