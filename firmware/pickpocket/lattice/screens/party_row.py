"""What the menu's row for a party does."""

from pickpocket.lattice.parties import Parties
from pickpocket.ui.dialogs import Confirm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.screens.menu import LatticeMenu
    from pickpocket.system.roster import Profile


class PartyRow:
    def __init__(self, menu: "LatticeMenu") -> None:
        self._menu = menu
        self._parties = Parties(menu.app.storage, menu.app.clock.calendar())

    def take(self, code: str) -> None:
        """A key's code; or none, to have the running total shown."""
        menu, app = self._menu, self._menu.app
        if not code:
            menu.players = max(2, len(self._parties.totals))
            self._show_total()
        elif code == "R":
            if menu.so_far:
                app.screens.push(
                    Confirm(app, app.say("party"), app.say("reset_total"), self._reset)
                )
        elif code == "N" or app.storage.size("players"):
            from pickpocket.lattice.screens.seats import PartyNames

            app.screens.push(PartyNames(app, menu.players, self._seat))
        else:  # nobody is known yet, so they go by numbers
            app.screens.soon(menu.deal, {"totals": self._parties.totals_for([], menu.players)})

    def _show_total(self) -> None:
        menu, say, parties = self._menu, self._menu.say, self._parties
        names = parties.names or [say("player", seat + 1) for seat in range(4)]
        totals = ", ".join(["%s: %d" % pair for pair in zip(names, parties.totals)])
        menu.so_far = totals and say("so_far", totals)
        menu.follow_row()

    def _reset(self) -> None:
        self._parties.totals = []
        self._parties.save()
        self._show_total()

    def _seat(self, people: "list[Profile]") -> None:
        names = [each.name for each in people]
        party = {
            "names": names,
            "totals": self._parties.totals_for(names, len(names)),
            "colours": [each.colour for each in people],
            "bonus": [each.handicap for each in people],
        }
        self._menu.screens.soon(self._menu.deal, party)
