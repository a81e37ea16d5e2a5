"""Games, wins and points for each player: this evening, and of all time."""

from pickpocket.snaffle.rules import COMPUTERS, INITIALS
from pickpocket.system.dates import day_number
from pickpocket.system.roster import Roster

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Game
    from pickpocket.system.hardware import Calendar
    from pickpocket.system.storage import Storage

EVENING, EVER = "evening", "ever"
SAVE_NAME = "snaffle-standings"
_TALLIES = [(str, int, int, int)]
SHAPE = {"hour": int, EVENING: _TALLIES, EVER: _TALLIES}
COMPUTER = "*"  # after the initials in a computer's row
_VERSION = 2  # the first has no such mark
_MOST_PLAYERS = 40
_EVENING_GAP_HOURS = 8  # an evening may run past midnight, and ends with a break as long as this


def hour_of(calendar: "Calendar | None") -> int:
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
        saved = storage.load(SAVE_NAME, SHAPE) or {"hour": 0, EVENING: [], EVER: []}
        self.tables = {name: [Tally(*row) for row in saved[name]] for name in (EVENING, EVER)}
        if "version" not in saved:
            self._mark_computers()
        self._now = hour_of(calendar)
        self.last_game: int = saved["hour"]

    def _mark_computers(self) -> None:
        """A row with a computer's initials is a person's only if they have played so many games."""
        roster = Roster(self._storage)
        for table in self.tables.values():
            for tally in table:
                person = roster.find(tally.initials, INITIALS)
                played = person and person.games >= tally.games
                if tally.initials in COMPUTERS.split() and not played:
                    tally.initials += COMPUTER

    def _is_another_evening(self, hour: int) -> bool:
        return hour > 0 and abs(hour - self.last_game) >= _EVENING_GAP_HOURS

    def ranked(self, name: str) -> "list[Tally]":
        table = [] if name == EVENING and self._is_another_evening(self._now) else self.tables[name]
        return sorted(table, key=lambda t: (-t.wins, -t.points, t.initials))

    def add(self, game: "Game") -> None:
        """It belongs to the evening on which it ended, which a later one may have replaced."""
        hour = game.hour if game.hour >= 0 else self._now
        names = [EVENING, EVER]
        if not self._is_another_evening(hour):
            self.last_game = max(hour, self.last_game)
        elif hour < self.last_game <= self._now:
            names = [EVER]
        else:
            self.tables[EVENING], self.last_game = [], hour
        winners = game.winners()
        for name in names:
            table = self.tables[name]
            for player in game.players:
                initials = player.initials + (COMPUTER if player.level else "")
                known = [tally for tally in table if tally.initials == initials]
                tally = table.pop(table.index(known[0])) if known else Tally(initials)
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
        saved: dict[str, object] = {"version": _VERSION, "hour": self.last_game}
        for name, table in self.tables.items():
            saved[name] = [[t.initials, t.wins, t.games, t.points] for t in table]
        self._storage.save(SAVE_NAME, saved)
