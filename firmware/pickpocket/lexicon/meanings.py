"""What a word means, from the file beside its dictionary. docs/dictionary-format.md has the format.

Nothing stays in memory between two words, and each page is checked as it is read.
"""

import sys
from binascii import crc32
from struct import unpack_from

from pickpocket.lexicon.alphabet import narrow
from pickpocket.lexicon.reader import MEANINGS

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO

    from pickpocket.lexicon.reader import Lexicon

    # Given a word and a bit for each kind that will do: its first such entry's kind and text.
    Find = Callable[[str, int], tuple[int, str] | None]

MAGIC = b"\x89PPM\1\0"  # with the version
HEADER = "<6sII"  # the magic, the first page of entries, and the number of pages
PAGE = const(512)
PAYLOAD = const(508)  # a checksum follows
RUNS_AT = const(14)  # in page 0
RULES_PAGE = const(1)
TOKENS_PAGE = const(2)
ONE_BYTE = const(160)  # a token's code is one byte below this, and three from THREE_BYTES on
THREE_BYTES = const(252)
FORM = const(3)  # the kind of entry that leads to another word; the others are parts of speech
ANY_KIND = const(15)


def explain(word: str, rules: str, find: "Find") -> str:
    """The word's own meaning, or that of the word which it is a form of. Empty if it has none."""
    found = find(word, ANY_KIND)
    if found:
        if found[0] != FORM:
            return found[1]
        text = found[1][2:]
        found = find(text.split()[-1], 1 << int(found[1][0]))
        return text + ": " + found[1] if found else text
    for rule in rules.split("\n"):
        labels = rule.split("|")
        for change in labels.pop(0).split():
            ending, put = change.split(">")
            if word.endswith(ending) and len(word) > len(ending) + 1:
                base = word[: -len(ending)]
                base = base[:-1] if put == "<" and base[-1] == base[-2] else base + put
                found = find(base, sum(1 << kind for kind in range(FORM) if labels[kind]))
                if found and found[1]:
                    return "%s %s: %s" % (labels[found[0]], base, found[1])
    return ""


class Pages:
    """An open file of definitions. Whatever is wrong with it raises ValueError."""

    def __init__(self, file: "IO[bytes]") -> None:
        self._file = file
        self._buffer = bytearray(PAGE)
        self._held = -1
        magic, self.first, self.end = unpack_from(HEADER, self.page(0))
        if magic != MAGIC:
            raise ValueError
        self._runs = self.page(0)[:PAYLOAD]
        rules = self.page(RULES_PAGE)
        self.rules = rules[: rules.find(b"\0")].decode()

    def page(self, number: int) -> bytearray:
        """Good until the next is asked for."""
        buffer = self._buffer
        if number != self._held:
            self._file.seek(number * PAGE)
            # Data that is followed by its own CRC-32 always has this one.
            if self._file.readinto(buffer) != PAGE or crc32(buffer, number) != 0x2144DF1C:  # type: ignore[attr-defined]
                raise ValueError
            self._held = number
        return buffer

    def find(self, word: str, kinds: int) -> "tuple[int, str] | None":
        wanted = narrow(word)
        low, high = self.first, self.end
        while high - low > 1:
            middle = (low + high) >> 1
            page = self.page(middle)
            if bytes(page[2 : 2 + (page[0] & 31)]) <= wanted:
                low = middle
            else:
                high = middle
        page, at, head = self.page(low), 0, b""
        while at < PAYLOAD - 1 and page[at] | page[at + 1] and head <= wanted:
            sizes = page[at] | page[at + 1] << 8
            start = at + 2 + (sizes & 31)
            head = head[: sizes >> 12] + page[at + 2 : start]
            at = start + (sizes >> 5 & 31)
            if head == wanted and kinds >> (sizes >> 10 & 3) & 1:
                return sizes >> 10 & 3, self.text(page[start:at])
        return None

    def text(self, codes: bytearray) -> str:
        tokens = []
        at = 0
        while at < len(codes):
            number = codes[at]
            at += 1
            if number >= THREE_BYTES:
                number = (number - THREE_BYTES << 16) + (codes[at] << 8) + codes[at + 1]
                at += 2
            elif number >= ONE_BYTE:
                number = ONE_BYTE + (number - ONE_BYTE << 8) + codes[at]
                at += 1
            tokens.append(self.token(number))
        return " ".join(tokens)

    def token(self, number: int) -> str:
        """Tokens lie end to end, in runs of one width."""
        position = TOKENS_PAGE * PAYLOAD
        runs = self._runs
        for at in range(RUNS_AT, PAYLOAD - 4, 4):
            width, count = runs[at], runs[at + 1] | runs[at + 2] << 8 | runs[at + 3] << 16
            if number < count:
                page, start = divmod(position + number * width, PAYLOAD)
                token = self.page(page)[start : min(start + width, PAYLOAD)]
                if len(token) < width:
                    token += self.page(page + 1)[: width - len(token)]
                return token.decode()
            number -= count
            position += count * width
        raise ValueError


def meaning(lexicon: "Lexicon", word: str) -> str:
    """Empty if the word is not listed or not defined, or if the file is missing or damaged."""
    if not lexicon.lookup(word):
        return ""
    try:
        with open(lexicon.beside(MEANINGS), "rb") as file:
            pages = Pages(file)
            return explain(word, pages.rules, pages.find)
    except (OSError, ValueError, LookupError):
        return ""
