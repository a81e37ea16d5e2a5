"""The rules, which know no screen and no file."""

from pickpocket.lexicon.reader import EVERYDAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lexicon.reader import Lexicon

LINKS = 5


class Chain:
    rare_bonus = 5

    def __init__(self, lexicon: "Lexicon", letter: str) -> None:
        self._lexicon = lexicon
        self.letter = letter
        self.words: list[str] = []
        self.score = 0

    def add(self, word: str) -> str:
        """Take a word; or name the text that says why not."""
        marks = self._lexicon.lookup(word)
        if not word.startswith(self.letter):
            return "wrong_letter"
        if not marks:
            return "unlisted"
        if word in self.words:
            return "used"
        kind = "everyday" if marks & EVERYDAY else "rare"
        self.score += len(word) + getattr(self, kind + "_bonus", 0)
        self.words.append(word)
        self.letter = word[-1]
        return ""

    def is_over(self) -> bool:
        return len(self.words) == LINKS
