"""Play a record through the rules. docs/snaffle.md describes the form."""

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.alphabet import is_letters
from pickpocket.snaffle.reading import readings
from pickpocket.snaffle.rules import PLAYER_LINES, RULE_NAMES, VERSION, Game, HouseRules, Misfit
from pickpocket.snaffle.skill import ADAPTIVE
from pickpocket.snaffle.store import shuffled_store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from pickpocket.lexicon.reader import Lexicon


class RecordError(PickpocketError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__("line %d: %s" % (line, cause))
        self.line = line
        self.cause = cause


def _letters(text: str) -> bool:
    return bool(text) and is_letters(text)


class Reader:
    """Takes a record a line at a time; `game` is the table so far. `lexicon` serves `seed`."""

    def __init__(self, lexicon: "Lexicon") -> None:
        self._lexicon = lexicon
        self._line = 0
        self._initials: list[str] = []
        self.game = Game((), "")
        self.game.version = 1

    def _check(self, holds: object, cause: str, *values: object) -> None:
        """`values` go into `cause` only if it is needed, since a long replay makes many checks."""
        if not holds:
            raise RecordError(self._line, cause % values)

    def _number(self, fields: "list[str]", what: str) -> int:
        text = " ".join(fields)
        whole = 0 < len(text) < 40 and not text.strip("0123456789")
        self._check(whole, "%s needs a whole number, not '%s'", what, text)
        return int(text)

    def _seat(self, initials: str) -> int:
        if initials not in self._initials:
            known = " ".join(self._initials) or "none yet"
            self._check(False, "%s is no keyword and no player (players: %s)", initials, known)
        return self._initials.index(initials)

    def feed(self, line: str) -> None:
        self._line += 1
        fields = line.split("#")[0].upper().split()
        if not fields:
            return
        word, game = fields.pop(0), self.game
        if word == "SNAFFLE":
            version = self._number(fields, "snaffle")
            self._check(0 < version <= VERSION, "version %d needs a newer Pickpocket", version)
            game.version = max(game.version, version)
        elif word == "PLAYERS":
            self._players(fields)
        elif word in ("LETTERS", "SEED"):
            self._check(not game.letters, "the letters were given already")
            if word == "SEED":
                game.letters = shuffled_store(self._lexicon, self._number(fields, "seed"))
            else:
                game.letters = "".join(fields)
                self._check(_letters(game.letters), "letters needs letters from A to Z")
        elif word == "RULE":
            self._rule(fields)
        elif word.lower() in PLAYER_LINES:
            self._player_line(word.lower(), fields)
        else:
            self._move(word, fields)

    def _rule(self, fields: "list[str]") -> None:
        name = fields[0].lower() if fields else ""
        self._check(name in RULE_NAMES, "a rule is one of: %s", " ".join(RULE_NAMES))
        self._check(not self.game.has_moves(), "the rules must come before the moves")
        value = self._number(fields[1:] or ["1"], name)
        self._check(name != "shortest" or value in (3, 4), "the shortest word has 3 or 4 letters")
        setattr(self.game.rules, name, type(getattr(HouseRules, name))(value))
        self.game.version = VERSION

    def _player_line(self, name: str, fields: "list[str]") -> None:
        self._check(fields, "%s needs initials and a number", name)
        player = self.game.players[self._seat(fields[0])]
        number = self._number(fields[1:], name)
        if name == "computer":
            self._check(number <= ADAPTIVE, "a computer's level is %d at most", ADAPTIVE)
        setattr(player, "level" if name == "computer" else name, number)

    def _players(self, names: "list[str]") -> None:
        self._check(not self._initials, "the players were named already")
        self._check(2 <= len(names) <= 4, "a game has 2, 3 or 4 players, not %d", len(names))
        for name in names:
            self._check(len(name) < 3 and _letters(name), "%s is not one or two initials", name)
            self._check(names.count(name) == 1, "two players have the initials %s", name)
        self._initials = names
        self.game.players = Game(names, "").players

    def _move(self, word: str, fields: "list[str]") -> None:
        game = self.game
        seat = -1 if word in ("DRAW", "END") else self._seat(word)
        self.finish()
        going = not game.ended and (game.left() or game.pool)  # however long its record is
        self._check(word == "END" or going, "the game is already over")
        if word == "END":
            game.end()
        elif word == "DRAW":
            count = self._number(fields or ["1"], "draw")
            self._check(count <= game.left(), "draw %d, with %d left", count, game.left())
            for _ in range(count):
                game.draw()
        elif fields[:1] == ["-"] and fields[1:] in ([], ["Y"], ["N"]):
            game.forfeit(seat)
        else:
            answered = len(fields) > 1 and fields[-1] in ("Y", "N", "YES", "NO")
            self._check(answered, "a claim is a word and then the table's answer, Y or N")
            self._claim(seat, "".join(fields[:-1]), fields[-1][0] == "Y")

    def _claim(self, seat: int, text: str, valid: bool) -> None:
        parts = [part.rpartition(":") for part in text.split("+")]
        owners = [self._seat(corner) if colon else -1 for corner, colon, _ in parts]
        text = "+".join(part[2] for part in parts)
        form = "'%s' is not WORD or OLD+ADDED=NEW in the letters A to Z"
        self._check(_letters(text.replace("+", "").replace("=", "")), form, text)
        self._check(owners[-1] < 0, "only a steal names a corner: AB:OLD+ADDED=NEW")
        try:
            claims = [
                claim
                for claim in readings(self.game, seat, text)
                if all(named in (-1, held[0]) for named, held in zip(owners, claim.taken))
            ]
        except Misfit as misfit:
            self._check(misfit.reason != "bad_form", form, text)
            self._check(misfit.reason != "too_many", "two words can be joined, after 'rule join'")
            claims = []
        if claims:
            self.game.settle(claims[0], valid)
        else:
            self.game.forfeit(seat, text)

    def finish(self) -> Game:
        self._line = self._line or 1
        self._check(self._initials, "a line such as 'players AB CD' must come first")
        self._check(
            self.game.letters, "a line 'letters ...' or 'seed N' must come before the moves"
        )
        return self.game


def replay(lines: "Iterable[str]", lexicon: "Lexicon") -> Game:
    reader = Reader(lexicon)
    for line in lines:
        reader.feed(line)
    return reader.finish()
