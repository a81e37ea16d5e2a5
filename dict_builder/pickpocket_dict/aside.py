"""What a reader of word lists finds besides the words: its own guesses, and definitions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from pickpocket_dict.folding import fold
from pickpocket_dict.glossary import TAGS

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
        telling = (is_phrase(text) or _translates(word, text) for word, text in found)
        if not (labelled or (varied and sum(telling) > 0.3 * len(texts))):
            return False
        for word, text in found:
            self.meanings.setdefault(word, text)
        return True


def _translates(word: str, text: str) -> bool:
    """Whether `text` is another word: not a tag, a form of `word`, or letters in their order."""
    if not text.isalpha() or text.lower() in TAGS:
        return False
    other = fold(text, "")
    return other[:3] != fold(word, "")[:3] and list(other) != sorted(other)


def is_phrase(text: str) -> bool:
    return bool(_PHRASE.search(text))
