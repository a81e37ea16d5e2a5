"""The texts of one language, from texts/LANGUAGE/TOPIC.txt: a `name = text` on each line.

In a text, `{}` is filled in, `|` breaks the line, and `[DELETE]` becomes that key's label on this
board. The files are searched where they lie, since a dictionary of them would fill the heap.
"""

import os

from pickpocket.ui.assets import HOME, SHELF, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def languages() -> "list[str]":
    """English first and German last, as the welcome screen lists them; others by their codes."""
    return sorted(os.listdir(HOME + "texts"), key=lambda code: (code != "en", code == "de", code))


def find(language: str, topic: str, before: str, after: str = "\n", skip: int = 0) -> str:
    """What stands between `before` (passing over `skip` of them) and `after`; or ""."""
    start, end, _ = load("texts/" + language + "/" + topic + ".txt")
    mark = before.encode()
    for _turn in range(skip + 1):
        start = SHELF.find(mark, start, end)
        if start < 0:
            return ""
        start += len(mark)
    stop = SHELF.find(after.encode(), start, end)
    return SHELF[start : stop if stop >= 0 else end].decode()


class Texts:
    def __init__(self, label: "Callable[[str], str]") -> None:
        self._label = label

    def use(self, language: str, topic: str) -> None:
        """Look in the files whose names start with `topic` or with "common"."""
        self.language = language
        files = sorted(name[:-4] for name in os.listdir(HOME + "texts/" + language))
        self._files = [
            name
            for start in (topic, "common")
            for name in files
            if name.startswith(start) and not name.endswith("_help")
        ]

    def expand(self, text: str) -> str:
        parts = text.replace("|", "\n").replace("]", "[").split("[")
        for index in range(1, len(parts), 2):
            parts[index] = self._label(parts[index]).replace(" ", "\u00a0")
        return "".join(parts)

    def __call__(self, name: str, *values: object) -> str:
        for topic in self._files:
            text = find(self.language, topic, "\n" + name + " = ")
            if text:
                self._files.remove(topic)
                self._files.insert(0, topic)  # so that files out of use are not read again
                return self.expand(text.format(*values))
        raise KeyError(name)
