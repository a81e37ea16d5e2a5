"""The texts of one language, from texts/LANGUAGE/TOPIC.txt: a `name = text` on each line.

In a text, `{}` is filled in, `|` breaks the line, and `[DELETE]` becomes that key's label on this
board. The files are kept whole and searched, since a dictionary of strings takes twice the heap.
"""

import os

from pickpocket.ui.font import HOME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def languages() -> "list[str]":
    return sorted(os.listdir(HOME + "/texts"), key=lambda code: (code != "en", code == "de", code))


def read(language: str, topic: str) -> bytes:
    with open(HOME + "/texts/" + language + "/" + topic + ".txt", "rb") as file:
        return file.read()


def find(texts: bytes, name: str) -> str:
    start = texts.find(("\n" + name + " = ").encode())
    if start < 0:
        return ""
    return texts[start + len(name) + 4 : texts.find(b"\n", start + 1)].decode()


class Texts:
    def __init__(self, language: str, label: "Callable[[str], str]") -> None:
        self.language = language
        self._label = label
        self._topics: dict[str, bytes] = {}

    def load(self, *topics: str) -> None:
        """Keep just these topics, and the common one."""
        self._topics = {}
        for topic in ("common",) + topics:
            self._topics[topic] = read(self.language, topic)

    def expand(self, text: str) -> str:
        parts = text.replace("|", "\n").replace("]", "[").split("[")
        for index in range(1, len(parts), 2):
            parts[index] = self._label(parts[index]).replace(" ", "\u00a0")
        return "".join(parts)

    def __call__(self, name: str, *values: object) -> str:
        for texts in self._topics.values():
            text = find(texts, name)
            if text:
                return self.expand(text.format(*values))
        raise KeyError(name)
