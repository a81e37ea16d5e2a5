"""The texts of one language, from languages/L/texts/TOPIC.txt: a `name = text` on each line.

In a text, `{}` is filled in, `|` breaks the line, and `[DELETE]` becomes that key's label on this
board. The files are searched as they are, since a dictionary of them would fill the heap.
"""

import sys

from pickpocket.system.assets import language_file, list_assets, load_asset
from pickpocket.ui.typeset import NEWLINE, SPACE

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const, micropython, ptr8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any as object  # viper's signatures take no other name

_MOST_REMEMBERED = 28
_MOST_LINES = const(48)
_LENGTH_BITS = const(10)
_BEFORE_TEXT = const(3)  # the " = " after a name

LANGUAGES = list_assets("languages")
DEFAULT_LANGUAGE = "en"


def read_topic(language: str, topic: str) -> bytes:
    return language_file(language, "texts/" + topic + ".txt")


def language_name(language: str) -> str:
    return _text_in([_Topic(language, "home.txt")], "language_name")


class _Topic:
    def __init__(self, language: str, file: str) -> None:
        self.text = load_asset("languages/" + language + "/texts/" + file)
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
    raise KeyError(name)


class Texts:
    def __init__(self, label: "Callable[[str], str]") -> None:
        self._label = label
        self.language = self._topic = ""

    def use(self, language: str, topic: str) -> None:
        """Look in the files whose names start with `topic`, and then with "common"."""
        if (language, topic) == (self.language, self._topic):
            return
        self.language, self._topic = language, topic
        self._recent: dict[str, str] = {}
        self._topics: list[_Topic] = []
        names = list_assets("languages/" + language + "/texts")
        for start in (topic, "common"):
            for name in names:
                if name.startswith(start) and not name.endswith("_help.txt"):
                    self._topics.append(_Topic(language, name))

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
        text = self._recent[name] = self.expand(_text_in(self._topics, name))
        return text
