"""The host's list of guests: their handicaps, and showing one the door."""

from pickpocket.system.roster import MOST_HANDICAP
from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.party.guests import Guest
    from pickpocket.party.screens.evening import Evening
    from pickpocket.system.keys import Key


class People(Menu):
    """The last row changes the code."""

    hints = ("UPDOWN move", "LEFTRIGHT handicap", "ENTER remove", "BREAK back")
    explained = True

    def __init__(self, evening: "Evening") -> None:
        super().__init__(evening.app, evening.say("guests_title"))
        self._evening = evening
        self._guests = evening.room.guests

    def count(self) -> int:
        self.index = min(self.index, len(self._guests))  # somebody may have left
        return len(self._guests) + 1

    def _guest(self, index: int) -> "Guest | None":
        return self._guests[index] if index < len(self._guests) else None

    def row(self, index: int) -> "tuple[str, str]":
        guest = self._guest(index)
        if not guest:
            return self.say("new_code"), ""
        handicap = self.say("child_steps", guest.handicap) if guest.handicap else self.say("adult")
        return guest.label if guest.here else self.say("away", guest.label), "← %s →" % handicap

    def about(self) -> str:
        return self.say("guest_about" if self._guest(self.index) else "new_code_about")

    def key(self, key: "Key") -> None:
        guest = self._guest(self.index)
        if guest and key.nav in ("LEFT", "RIGHT"):
            step = 1 if key.nav == "RIGHT" else -1
            guest.handicap = (guest.handicap + step) % (MOST_HANDICAP + 1)
            self._evening.save()
            self._evening.room.refresh(guest)
        else:
            super().key(key)

    def choose(self, index: int) -> None:
        guest = self._guest(index)
        if guest:
            question = self.say("remove_ask", guest.label)
            self.screens.push(Confirm(self.app, self.title, question, lambda: self._remove(guest)))
        else:
            self._evening.change_key()
            self.screens.pop()

    def _remove(self, guest: "Guest") -> None:
        if guest in self._guests:
            self._evening.room.remove(guest, "removed")
