"""The people who have played here, whom both games remember."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.system.storage import Storage

SAVE_NAME = "players"
MOST_PLAYERS = 12
COLOURS = 6  # to choose among
MOST_HANDICAP = 3
FIRST_RATING = 35
_SHAPE = [(str, range(COLOURS), range(MOST_HANDICAP + 1), int, int, range(101))]


class Profile:
    """`rating`, from 0 to 100, is the strength of a computer that gives them a close game."""

    def __init__(
        self,
        name: str,
        colour: int = 0,
        handicap: int = 0,
        games: int = 0,
        wins: int = 0,
        rating: int = FIRST_RATING,
    ) -> None:
        self.name = name
        self.colour = colour
        self.handicap = handicap
        self.games = games
        self.wins = wins
        self.rating = rating


class Roster:
    """In `profiles`, the last to have played come first."""

    def __init__(self, storage: "Storage") -> None:
        self._storage = storage
        self.profiles = [Profile(*row) for row in storage.load(SAVE_NAME, _SHAPE) or ()]

    def find(self, name: str, letters: int) -> "Profile | None":
        """Whoever is known by `name`, in a game that shows only so many `letters` of each."""
        for profile in self.profiles:
            if profile.name[:letters] == name:
                return profile
        return None

    def count_game(self, name: str, letters: int, won: bool) -> "Profile | None":
        profile = self.find(name, letters)
        if profile:
            profile.games += 1
            profile.wins += won
        return profile

    def seat(self, playing: "list[Profile]") -> None:
        others = [profile for profile in self.profiles if profile not in playing]
        self.profiles = (playing + others)[:MOST_PLAYERS]
        self.save()

    def save(self) -> None:
        rows = [[p.name, p.colour, p.handicap, p.games, p.wins, p.rating] for p in self.profiles]
        if rows:
            self._storage.save(SAVE_NAME, rows)


def free_colour(wanted: int, taken: "list[int]", step: int = 1) -> int:
    while wanted % COLOURS in taken:
        wanted += step
    return wanted % COLOURS
