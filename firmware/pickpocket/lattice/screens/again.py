"""Another round, straight from a result."""

from pickpocket.lattice.screens.starting import deal_round

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.lattice.screens.lobby import Lobby


def open_stage(lobby: "Lobby", party: "dict[str, Any]") -> None:
    deal_round(lobby, party)
