"""The texts of one language, from files that have a `name = text` on each line.

A game's English is in its own texts/, and all else in languages/L/texts/. What a language lacks is
said in English.

In a text, `{}` is filled in, `|` breaks the line, and `[DELETE]` becomes that key's label on this
board. The files are searched as they are, since a dictionary of them would fill the heap.
"""

import sys

from pickpocket.system.assets import list_assets, load_asset
from pickpocket.ui.typeset import NEWLINE, SPACE

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const, micropython, ptr8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any as object  # viper's signatures take no other name

_MOST_REMEMBERED = 28
_MOST_LINES = const(48)
_LENGTH_BITS = const(10)
_BEFORE_TEXT = const(3)  # the " = " after a name

LANGUAGES = list_assets("languages")
DEFAULT_LANGUAGE = "en"
HOME = "home"  # the package of the screens outside any game
COMMON = "common"  # how the names begin of the files that every package uses
HELP_FILE = "_help.txt"


def text_folder(language: str, package: str) -> str:
    if language == DEFAULT_LANGUAGE and package not in (HOME, COMMON):
        return package + "/texts"
    return "languages/" + language + "/texts"


def language_name(language: str) -> str:
    return (
        _text_in([_Topic(text_folder(language, HOME) + "/home.txt")], "language_name") or language
    )


class _Topic:
    def __init__(self, path: str) -> None:
        try:
            self.text = load_asset(path)
        except OSError:
            self.text = b""
        self.lengths = bytearray(_MOST_LINES)  # of its lines, as far as they have been passed


@micropython.viper
def _find(at: int, topic: object, name: object) -> int:
    """Where the text of that name starts << _LENGTH_BITS | its length; or 0."""
    lines = ptr8(topic.text)
    lengths = ptr8(topic.lengths)
    size = int(len(topic.text))
    wanted = ptr8(name)
    length = int(len(name))
    line = 0
    while at + length < size:
        end = at + (lengths[line] if line < _MOST_LINES else 0)
        while end < size and lines[end] != NEWLINE:
            end += 1
        if line < _MOST_LINES and end - at < 256:
            lengths[line] = end - at
        same = 0
        while same < length and lines[at + same] == wanted[same]:
            same += 1
        if same == length and lines[at + length] == SPACE:
            at += length + _BEFORE_TEXT
            return at << _LENGTH_BITS | end - at
        at = end + 1
        line += 1
    return 0


def _text_in(topics: "list[_Topic]", name: str) -> str:
    wanted = name.encode()
    for topic in topics:
        found = _find(0, topic, wanted)
        if found:
            start = found >> _LENGTH_BITS
            return str(topic.text[start : start + found % (1 << _LENGTH_BITS)], "utf-8")
    return ""


class Texts:
    first = ""  # a file to look in before all others, with %s for the language

    def __init__(self, label: "Callable[[str], str]") -> None:
        self._label = label
        self.language = self._package = ""

    def use(self, language: str, package: str, games: "Sequence[str]" = ()) -> None:
        """Look in the files whose names start with `package`, then in the common ones, and last
        in the first file of each of the `games`, which has its name.
        """
        if (language, package) != (self.language, self._package):
            self.language, self._package, self._games = language, package, games
            self._recent: dict[str, str] = {}
            self._topics = self._topics_in(language)
            self._fallback: list[_Topic] = []

    def _topics_in(self, language: str) -> "list[_Topic]":
        topics, listed = [_Topic(self.first % language)] if self.first else [], ""
        for start in (self._package, COMMON):
            folder = text_folder(language, start)
            if folder != listed:
                names, listed = list_assets(folder), folder
            for name in names:
                if name.startswith(start) and not name.endswith(HELP_FILE):
                    topics.append(_Topic(folder + "/" + name))
        for game in self._games:
            topics.append(_Topic(text_folder(language, game) + "/" + game + ".txt"))
        return topics

    def _english(self, name: str) -> str:
        self._fallback = self._fallback or self._topics_in(DEFAULT_LANGUAGE)
        text = _text_in(self._fallback, name)
        if not text:
            raise KeyError(name)
        return text

    def forget(self) -> None:
        """The keys' labels have changed."""
        self._recent = {}

    def expand(self, text: str) -> str:
        if "|" in text:
            text = text.replace("|", "\n")
        if "[" not in text:
            return text
        parts = text.replace("]", "[").split("[")
        for index in range(1, len(parts), 2):
            parts[index] = self._label(parts[index]).replace(" ", "\u00a0")
        return "".join(parts)

    def __call__(self, name: str, *values: object) -> str:
        text = self._recent.get(name) or self._look_up(name)
        return text.format(*values) if values else text

    def _look_up(self, name: str) -> str:
        if len(self._recent) == _MOST_REMEMBERED:
            self._recent = {}
        text = self._recent[name] = self.expand(_text_in(self._topics, name) or self._english(name))
        return text
