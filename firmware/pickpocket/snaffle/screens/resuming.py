"""Getting back to a table by replaying its record: after the power was off, or to undo a move."""

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.reader import OFFENSIVE
from pickpocket.snaffle.record import Reader
from pickpocket.snaffle.seating import house_rules, recall
from pickpocket.system.roster import Roster

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from pickpocket.snaffle.screens.lobby import Lobby


def resume(lobby: "Lobby", parts: "Iterable[str]", news: str) -> None:
    """A record that is wrong is set aside. One of version 1 has no rules, and gets the usual."""
    storage, reader, line = lobby.app.storage, Reader(lobby.lexicon), ""
    try:
        for part in parts:
            for line in part.split("\n"):
                reader.feed(line)
        game = reader.finish()
    except PickpocketError:
        storage.set_aside(lobby.saved.name)
        lobby.set_up([])
        return
    notes = line.split()
    if len(notes) == 3 and notes[0] == "#" and (notes[1] + notes[2]).replace("-1", "0").isdigit():
        game.claiming, game.hour = min(int(notes[1]), len(game.players) - 1), int(notes[2])
    if game.version == 1:
        game.rules = house_rules(lobby.settings)
        game.rules.join = False  # which such a record could not replay
    for line in game.lines() if lobby.app.settings["family"] else ():
        if line[-2:] in (" Y", " N"):
            word = line.split()[1].rpartition("=")[2]
            if lobby.lexicon.lookup(word) & OFFENSIVE:
                game.hidden = [word] + list(game.hidden)
    recall(game, Roster(storage))
    if news == "undone":
        lobby.saved.save(game, undone=True)
    lobby.play(game, news)
