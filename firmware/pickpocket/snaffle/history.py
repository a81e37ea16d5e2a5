"""The moves of a finished game, and the position after each."""

from pickpocket.snaffle.record import Reader, moves, opening_lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.snaffle.record import Move
    from pickpocket.snaffle.rules import Game


class History:
    """Step 0 is the empty table, and each later step follows a move."""

    def __init__(self, whole: "Game", lexicon: "Lexicon") -> None:
        self._whole = whole
        self._lexicon = lexicon
        self._opening = opening_lines(whole)
        self._reader, self._fed = Reader(lexicon), 0
        self.steps = 0
        self.claimed: set[str] = set()  # every word that anybody tried
        for move in moves(self._whole):
            self.steps += 1
            self.claimed.add(move.word)

    def move(self, step: int) -> "Move | None":
        """The one that led to that step."""
        for number, move in enumerate(moves(self._whole), 1):
            if number == step:
                return move
        return None

    def position(self, step: int) -> "Game":
        """Good until the next is asked for. Going forward is quickest."""
        if step == self.steps:
            return self._whole
        wanted = self._opening + step
        if self._fed > wanted:
            self._reader, self._fed = Reader(self._lexicon), 0
        for number, line in enumerate(self._whole.lines(), 1):
            if number > wanted:
                break
            if number > self._fed:
                self._reader.feed(line)
        self._fed, game = wanted, self._reader.game
        game.rules = self._whole.rules
        for player, later in zip(game.players, self._whole.players):
            player.colour = later.colour
        return game
