"""Games, wins and points for each player: this evening, and of all time."""

from pickpocket.system.dates import day_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Game
    from pickpocket.system.hardware import Calendar
    from pickpocket.system.storage import Storage

EVENING, EVER = "evening", "ever"
_SAVE_NAME = "snaffle-standings"
_TALLIES = [(str, int, int, int)]
_SHAPE = {"hour": int, EVENING: _TALLIES, EVER: _TALLIES}
_MOST_PLAYERS = 40
_EVENING_GAP_HOURS = 8  # an evening may run past midnight, and ends with a break as long as this


def _hour(calendar: "Calendar | None") -> int:
    """Hours since a fixed day, or 0 if the board does not know the date."""
    if not calendar:
        return 0
    return day_number(calendar[0], calendar[1], calendar[2]) * 24 + calendar[3]


class Tally:
    def __init__(self, initials: str, wins: int = 0, games: int = 0, points: int = 0) -> None:
        self.initials = initials
        self.wins = wins
        self.games = games
        self.points = points


class Standings:
    """In each of `tables`, the last to have played come first."""

    def __init__(self, storage: "Storage", calendar: "Calendar | None") -> None:
        self._storage = storage
        saved = storage.load(_SAVE_NAME, _SHAPE) or {"hour": 0, EVENING: [], EVER: []}
        self.tables = {name: [Tally(*row) for row in saved[name]] for name in (EVENING, EVER)}
        self._now = _hour(calendar)
        self._last_game: int = saved["hour"]
        if self._now and abs(self._now - self._last_game) >= _EVENING_GAP_HOURS:
            self.tables[EVENING] = []

    def ranked(self, name: str) -> "list[Tally]":
        return sorted(self.tables[name], key=lambda t: (-t.wins, -t.points, t.initials))

    def add(self, game: "Game") -> None:
        self._last_game = self._now or self._last_game
        winners = game.winners()
        for table in self.tables.values():
            for player in game.players:
                known = [tally for tally in table if tally.initials == player.initials]
                tally = table.pop(table.index(known[0])) if known else Tally(player.initials)
                tally.wins += player in winners
                tally.games += 1
                tally.points += player.score()
                table.insert(0, tally)
            del table[_MOST_PLAYERS:]
        self._save()

    def reset(self, name: str) -> None:
        self.tables[name] = []
        self._save()

    def _save(self) -> None:
        saved: dict[str, object] = {"hour": self._last_game}
        for name, table in self.tables.items():
            saved[name] = [[t.initials, t.wins, t.games, t.points] for t in table]
        self._storage.save(_SAVE_NAME, saved)
