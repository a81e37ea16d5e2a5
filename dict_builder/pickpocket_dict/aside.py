"""What a reader of word lists finds besides the words: its own guesses, and definitions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

_PHRASE = re.compile(r"[^\W\d_]\S{0,40} +\S{0,40}[^\W\d_]")


@dataclass
class Aside:
    language: str = "en"  # of the words that are wanted
    notes: list[str] = field(default_factory=list)
    meanings: dict[str, str] = field(default_factory=dict)  # by entry; both as they are written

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
