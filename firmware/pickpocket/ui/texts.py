"""The texts of one language, from texts/LANGUAGE/TOPIC.txt: a `name = text` on each line.

In a text, `{}` is filled in, `|` breaks the line, and `[DELETE]` becomes that key's label on this
board. The files are searched as they are, since a dictionary of them would fill the heap.
"""

import sys

from pickpocket.system.assets import list_assets, open_asset
from pickpocket.ui.typeset import NEWLINE, SPACE

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import micropython, ptr8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any as object  # viper's signatures take no other name

SHELF_SIZE = 7168  # for a game's texts and the common ones
_MOST_REMEMBERED = 48
_BEFORE_TEXT = 3  # the " = " after a name

# English first and German last, as the welcome screen lists them; others by their codes.
LANGUAGES = sorted(list_assets("texts"), key=lambda code: (code != "en", code == "de", code))


def read_topic(language: str, topic: str) -> bytes:
    with open_asset("texts/" + language + "/" + topic + ".txt") as file:
        return file.read()


def language_name(language: str) -> str:
    topic = read_topic(language, "home")
    return _text_in(topic, len(topic), "language_name")


@micropython.viper
def _find(at: int, topics: object, size: int, name: object) -> int:
    """Where the text of that name starts, or 0."""
    lines = ptr8(topics)
    wanted = ptr8(name)
    length = int(len(name))
    size -= length + 1
    while at < size:
        at += 1
        if lines[at - 1] == NEWLINE and lines[at + length] == SPACE:
            same = 0
            while same < length and lines[at + same] == wanted[same]:
                same += 1
            if same == length:
                return at + length + _BEFORE_TEXT
    return 0


def _text_in(topics: "bytes | bytearray", size: int, name: str) -> str:
    start = _find(0, topics, size, name.encode())
    if not start:
        raise KeyError(name)
    return str(memoryview(topics)[start : topics.find(b"\n", start)], "utf-8")


class Texts:
    def __init__(self, label: "Callable[[str], str]") -> None:
        self._label = label
        self._shelf = bytearray(SHELF_SIZE)
        self.language = self._topic = ""

    def use(self, language: str, topic: str) -> None:
        """Look in the files whose names start with `topic`, and then with "common"."""
        if (language, topic) == (self.language, self._topic):
            return
        self.language, self._topic = language, topic
        self._recent: dict[str, str] = {}
        self._size = 0
        folder = "texts/" + language
        names = list_assets(folder)
        for start in (topic, "common"):
            for name in names:
                if name.startswith(start) and not name.endswith("_help.txt"):
                    with open_asset(folder + "/" + name) as file:
                        room = memoryview(self._shelf)[self._size :]
                        self._size += file.readinto(room)  # type: ignore[attr-defined]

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
        text = self._recent[name] = self.expand(_text_in(self._shelf, self._size, name))
        return text
