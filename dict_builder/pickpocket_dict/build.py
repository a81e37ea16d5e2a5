"""Put word lists together into an image."""

import os
import tempfile
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.reader import EVERYDAY, LISTED, OFFENSIVE
from pickpocket_dict import letters, wordset
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.folding import fold
from pickpocket_dict.image import entries, open_image
from pickpocket_dict.pack import pack
from pickpocket_dict.paths import real_path


@dataclass
class Draft:
    """A dictionary in the making: folded words, each with 0, EVERYDAY or OFFENSIVE."""

    language: str
    words: dict[str, int] = field(default_factory=dict)
    complete_to: int = 0
    frequencies: Sequence[int] = ()  # by default they are counted
    own: str = ""  # its letters beyond A to Z

    @classmethod
    def from_image(cls, path: Path) -> "Draft":
        with closing(open_image(path)) as lexicon:
            words = {word: marks & (EVERYDAY | OFFENSIVE) for word, marks in entries(lexicon)}
            return cls(lexicon.language, words, lexicon.complete_to, own=lexicon.own)

    def add(self, words: Iterable[str]) -> None:
        """Add words, and mark those that are known to be offensive in this language."""
        new = [word for word in words if word not in self.words]
        self.words.update(dict.fromkeys(new, 0))
        self.mark(wordset.load(self.language, "offensive").among(new), OFFENSIVE)

    def mark(self, words: Iterable[str], mark: int) -> None:
        """Replace the mark of those of `words` that are listed."""
        self.words.update({word: mark for word in words if word in self.words})

    def mark_as_bundled(self, words: Collection[str]) -> None:
        """Give unmarked words the marks that the language's bundled dictionary has for them."""
        if self.language not in LANGUAGES or not words:
            return
        with closing(open_image(bundled_path(self.language))) as lexicon:
            # Reading the whole bundle is quicker than looking up more than a small part of it.
            marks_of: Callable[[str], int | None]
            if 10 * len(words) > lexicon.words:
                marks_of = {word: marks for word, marks in entries(lexicon) if marks != LISTED}.get
            else:
                marks_of = lexicon.lookup
            for word in words:
                marks = marks_of(fold(word, self.language, lexicon.own)) or 0
                self.words[word] = self.words[word] or marks & (EVERYDAY | OFFENSIVE)

    def remove(self, words: Iterable[str]) -> None:
        for word in words:
            self.words.pop(word, None)

    def cut(self, length: int) -> list[str]:
        """Remove the words longer than `length`, and return them."""
        longer = sorted(word for word in self.words if len(word) > length)
        self.remove(longer)
        if longer:
            self.complete_to = min(length, self.complete_to or length)
        return longer

    def pack(self, progress: Callable[[int, int], None] | None = None) -> bytes:
        if not self.words:
            raise PickpocketError("no words are left")
        return pack(
            self.words,
            language=self.language,
            frequencies=self.frequencies or letters.frequencies(self.words, self.own),
            own=self.own,
            complete_to=self.complete_to,
            progress=progress,
        )


def save(image: bytes, path: Path) -> None:
    """Write an image whole or not at all."""
    try:
        target = real_path(path)
        if target.exists() and not target.is_file():  # a pipe or a device is not ours to replace
            target.write_bytes(image)
            return
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".pickpocket-") as folder:
            with open(draft := Path(folder, target.name), "wb") as file:
                file.write(image)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise PickpocketError(f"{path}: {error.strerror}") from None
