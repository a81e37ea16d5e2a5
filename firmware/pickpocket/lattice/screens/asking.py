"""What has to be asked before some rounds: a party's names, or the date."""

from pickpocket.lattice.rules import LONGEST_NAME
from pickpocket.lattice.screens.starting import begin_daily, deal_round
from pickpocket.ui.naming import Naming
from pickpocket.ui.set_clock import SetClock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.system.roster import Profile


def open_stage(lobby: "Lobby", players: int) -> None:
    """With no `players`, it is the date."""
    app = lobby.app

    def seat(people: "list[Profile]") -> None:
        names, colours = [each.name for each in people], [each.colour for each in people]
        deal_round(lobby, {"totals": [0] * len(people), "names": names, "colours": colours})

    if players:
        app.push(Naming(app, app.say("party"), "who_is", players, LONGEST_NAME, seat))
    else:
        last = lobby.streak.date
        guess = tuple(map(int, last.split("-"))) if last else ()
        app.push(SetClock(app, app.say("which_day"), guess, lambda: app.soon(begin_daily, lobby)))
