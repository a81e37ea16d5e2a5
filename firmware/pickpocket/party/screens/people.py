"""The host's list of guests: their handicaps, a change of phone, and showing one the door."""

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

    hints = ("UPDOWN move", "LEFTRIGHT handicap", "ENTER choose", "BREAK back")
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
            self.screens.push(Person(self._evening, guest))
        else:
            self._evening.change_key()
            self.screens.pop()


class Person(Menu):
    names = ("remove", "new_phone")
    explained = True

    def __init__(self, evening: "Evening", guest: "Guest") -> None:
        super().__init__(evening.app, guest.label)
        self._room, self._guest = evening.room, guest

    def on_new_phone(self) -> None:
        self._room.release(self._guest, "moved")
        self.screens.pop()

    def on_remove(self) -> None:
        self.screens.pop()
        question = self.say("remove_ask", self.title)
        self.screens.push(Confirm(self.app, self.title, question, self._remove))

    def _remove(self) -> None:
        if self._guest in self._room.guests:
            self._room.remove(self._guest, "removed")
