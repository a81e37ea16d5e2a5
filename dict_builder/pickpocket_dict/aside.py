"""What a reader of word lists finds besides the words: its own guesses, and definitions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

MEANING_LABELS = (
    "definition", "definitions", "def", "meaning", "meanings", "gloss", "définition", "sens",
    "betekenis", "definitie", "bedeutung", "definición", "definicion", "significado", "betydelse",
    "description", "clue", "hint", "translation",
)  # fmt: skip
_PHRASE = re.compile(r"[^\W\d_]\S* +\S*[^\W\d_]")


@dataclass
class Aside:
    notes: list[str] = field(default_factory=list)
    meanings: dict[str, str] = field(default_factory=dict)  # by entry, as it is written

    def define(self, pairs: Iterable[tuple[str, str]], labelled: bool = False) -> bool:
        """Keep what stands beside each word, unless it is counts or tags. True if it is kept."""
        found = [(word, text) for word, text in pairs if any(map(str.isalpha, text))]
        texts = [text for _, text in found]
        varied = len({re.sub(r"[\d.,]", "", text) for text in texts}) > 0.5 * len(texts)
        if not (labelled or (varied and sum(map(is_phrase, texts)) > 0.3 * len(texts))):
            return False
        for word, text in found:
            self.meanings.setdefault(word, text)
        return True


def is_phrase(text: str) -> bool:
    return bool(_PHRASE.search(text))
