"""The moves of a finished game, and the position after each."""

from pickpocket.snaffle.rules import Game, without


class History:
    """`game` is the table after `step` moves; it starts at the last of all the `steps`.

    A game's own log needs no checking, so each move is simply made or taken back.
    """

    def __init__(self, whole: Game) -> None:
        self._log = whole.log[:-1] + [whole.latest()]
        self._lines: list[str] = []  # of one part of it, after the `_first` so many
        self._first = 0
        self.step = self.steps = sum(part.count("\n") - part.count("end\n") for part in self._log)
        self._initials = [player.initials for player in whole.players]
        self.game = game = Game(self._initials, whole.letters)
        game.drawn, game.pool, game.rules = whole.drawn, whole.pool, whole.rules
        game.hidden = whole.hidden
        for player, last in zip(game.players, whole.players):
            player.words = list(last.words)
            for name in ("colour", "penalties", "bonus", "safe", "safe_until"):
                setattr(player, name, getattr(last, name))

    def __contains__(self, word: object) -> bool:
        """Whether anybody tried that word."""
        alone, grown = " %s " % word, "=%s " % word
        return any(alone in part or grown in part for part in self._log)

    def move(self, step: int) -> "list[str]":
        """The fields of the record's line that led to that step, which counts from 1."""
        if not self._first < step < self._first + len(self._lines):
            self._first = 0
            for part in self._log:
                if step <= self._first + part.count("\n"):
                    break
                self._first += part.count("\n")
            self._lines = part.split("\n")
        return self._lines[step - self._first - 1].split()

    def go(self, step: int) -> None:
        while self.step < step:
            self.step += 1
            self._make(self.move(self.step), 1)
        while self.step > step:
            self._make(self.move(self.step), -1)
            self.step -= 1

    def _make(self, fields: "list[str]", way: int) -> None:
        game = self.game
        if fields[0] == "draw":
            before = game.drawn
            game.drawn += way * int(fields[1])
            self._pool(game.letters[min(before, game.drawn) : max(before, game.drawn)], way)
        elif fields[-1] == "Y":
            left, _, word = fields[1].rpartition("=")
            olds = left.split("+")
            self._pool(olds.pop() or word, -way)
            for held in olds:
                initials, old = held.split(":")
                self._corner(initials, old, -way)
            self._corner(fields[0], word, way)
        else:
            game.players[self._initials.index(fields[0])].penalties += way

    def _pool(self, letters: str, way: int) -> None:
        self.game.pool = self.game.pool + letters if way > 0 else without(self.game.pool, letters)

    def _corner(self, initials: str, word: str, way: int) -> None:
        words = self.game.players[self._initials.index(initials)].words
        if way > 0:
            words.append(word)
        else:
            words.remove(word)
