"""Files of definitions on the host: write one, read it whole, keep a part of it.

docs/dictionary-format.md is the specification.
"""

import io
import re
import struct
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby, pairwise
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket.lexicon import meanings
from pickpocket.lexicon.alphabet import narrow, widen
from pickpocket.lexicon.meanings import (
    MAGIC,
    ONE_BYTE,
    PAGE,
    PAYLOAD,
    THREE_BYTES,
    Pages,
    explain,
)
from pickpocket.lexicon.reader import MEANINGS
from pickpocket_dict.bundles import FOLDER

OTHER, NOUN, VERB = range(3)
LONGEST = 72  # characters in a meaning
_MOST = 31  # letters in a defined word, bytes in a token, and bytes in an entry's codes
_MOST_SHARED = 15
_PHRASE_ROUNDS = 2
_TWO_BYTES = ONE_BYTE + (THREE_BYTES - ONE_BYTE) * 256  # the first token that needs three
_MOST_TOKENS = (256 - THREE_BYTES) << 16
_ELLIPSIS = "..."  # the device's fonts have no …
_TYPOGRAPHY = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "…": "..."}
)

Entry = tuple[int, str]  # its kind and its text; an empty text keeps the rules from guessing


def shorten(text: str, longest: int = LONGEST) -> str:
    """On one line, and cut if need be: after a sentence or a clause, else after a whole word."""
    text = "".join(c if c.isprintable() else " " for c in text.translate(_TYPOGRAPHY))
    text = " ".join(word for word in text.split() if len(word.encode()) <= _MOST - len(_ELLIPSIS))
    if len(text) <= longest:
        return text
    ends = [end.start() for end in re.finditer(r"[.;] | \(", text[: longest + 2])]
    if ends and ends[-1] > longest // 3:
        return text[: ends[-1]]
    words = text[: longest - len(_ELLIPSIS) + 1].split(" ")[:-1]
    while len(words) > 3 and len(words[-1]) < 4:
        words.pop()
    return " ".join(words).rstrip(",;:(") + _ELLIPSIS


def _code(number: int) -> bytes:
    if number < ONE_BYTE:
        return bytes([number])
    if number < _TWO_BYTES:
        return (number - ONE_BYTE + (ONE_BYTE << 8)).to_bytes(2)
    return (number + (THREE_BYTES << 16)).to_bytes(3)


def _shared(head: bytes, previous: bytes) -> int:
    most = min(len(head), len(previous), _MOST_SHARED)
    return next((at for at in range(most) if head[at] != previous[at]), most)


def _paged(data: bytes) -> list[bytes]:
    return [data[at : at + PAYLOAD] for at in range(0, len(data), PAYLOAD)]


def _phrased(texts: Iterable[str]) -> dict[str, list[str]]:
    """Each text's tokens. Words that often stand together, such as "of the", become one."""
    tokens = {text: text.split() for text in texts}
    for _ in range(_PHRASE_ROUNDS):
        pairs = Counter(" ".join(pair) for some in tokens.values() for pair in pairwise(some))
        worth = {p for p, count in pairs.items() if count > len(p.encode()) <= _MOST}
        for some in tokens.values():
            for at in range(len(some) - 1):
                here, later = " ".join(some[at : at + 2]), " ".join(some[at + 1 : at + 3])
                if at + 1 < len(some) and here in worth and pairs[here] >= pairs[later]:
                    some[at : at + 2] = [here]
    return tokens


def _vocabulary(texts: Iterable[list[str]]) -> list[str]:
    """Commoner tokens get shorter codes. Among those of one length, they go by width."""
    counts = Counter(token for text in texts for token in text)
    if len(counts) > _MOST_TOKENS:
        raise PickpocketError(f"the definitions use over {_MOST_TOKENS:,} different words")
    ranked = sorted(counts, key=lambda token: (-counts[token], token))
    classes = ranked[:ONE_BYTE], ranked[ONE_BYTE:_TWO_BYTES], ranked[_TWO_BYTES:]
    return [t for some in classes for t in sorted(some, key=lambda t: (len(t.encode()), t))]


def _fewer(tokens: list[str]) -> list[str]:
    """Two neighbours become one token. Only if no two fit in one does the text lose its end."""
    pairs = [" ".join(pair) for pair in pairwise(tokens)]
    size, at = min((len(pair.encode()), at) for at, pair in enumerate(pairs))
    if size <= _MOST:
        return [*tokens[:at], pairs[at], *tokens[at + 2 :]]
    *words, last = tokens[-2].split()
    return [*tokens[:-2], *words, last.rstrip(".,;:") + _ELLIPSIS]


def _coded(texts: list[str]) -> tuple[list[str], dict[str, bytes]]:
    """The tokens in order, and each text's codes, few enough for an entry."""
    tokens = _phrased(texts)
    while True:  # a new token may move the others
        vocabulary = _vocabulary(tokens[text] for text in texts)
        codes = {token: _code(number) for number, token in enumerate(vocabulary)}
        coded = {text: b"".join(map(codes.__getitem__, some)) for text, some in tokens.items()}
        if not (too_long := [text for text in coded if len(coded[text]) > _MOST]):
            return vocabulary, coded
        for text in too_long:
            tokens[text] = _fewer(tokens[text])


@dataclass
class Definitions:
    """By word, its entries, the commonest sense first; and the rules that find a form's base."""

    entries: dict[str, list[Entry]] = field(default_factory=dict)
    rules: str = ""

    def explain(self, word: str, used: set[tuple[str, Entry]] | None = None) -> str:
        """What a device would show. The entries that it takes are added to `used`."""

        def find(head: str, kinds: int) -> Entry | None:
            entry = next((e for e in self.entries.get(head, ()) if kinds >> e[0] & 1), None)
            if entry and used is not None:
                used.add((head, entry))
            return entry

        return explain(word, self.rules, find)

    def part(self, wanted: Iterable[str], others: Iterable[str] = ()) -> "Definitions":
        """What the `wanted` words need. Each of the `others` keeps its meaning, or has none."""
        used: set[tuple[str, Entry]] = set()
        for word in wanted:
            self.explain(word, used)
        kept = Definitions(rules=self.rules)
        for head in {head for head, _ in used}:
            first, *rest = self.entries[head]
            kept.entries[head] = [first, *(entry for entry in rest if (head, entry) in used)]
        for word in others:
            if word not in kept.entries and kept.explain(word) not in ("", self.explain(word)):
                kept.entries[word] = [(OTHER, "")]
        return kept

    def _entry_pages(self, codes: dict[str, bytes]) -> Iterator[bytes]:
        def spelled(head: bytes, previous: bytes) -> bytes:
            data = b""
            for kind, text in self.entries[widen(head)]:
                shared = _shared(head, previous)
                coded = codes[text]
                sizes = shared << 12 | kind << 10 | len(coded) << 5 | len(head) - shared
                data += struct.pack("<H", sizes) + head[shared:] + coded
                previous = head
            return data

        page = previous = b""
        for head in sorted(narrow(word) for word in self.entries if len(word) <= _MOST):
            if len(page) + len(data := spelled(head, previous)) > PAYLOAD:
                yield page
                page, data = b"", spelled(head, b"")
            page, previous = page + data, head
        yield page

    def pack(self) -> bytes:
        tokens, codes = _coded([text for some in self.entries.values() for _, text in some])
        widths = groupby(len(token.encode()) for token in tokens)
        runs = b"".join(struct.pack("<I", len(list(run)) << 8 | width) for width, run in widths)
        pages = [self.rules.encode(), *_paged("".join(tokens).encode())]
        first = 1 + len(pages)
        pages += self._entry_pages(codes)
        pages.insert(0, struct.pack(meanings.HEADER, MAGIC, first, 1 + len(pages)) + runs)
        padded = (page.ljust(PAYLOAD, b"\0") for page in pages)
        return b"".join(p + struct.pack("<I", zlib.crc32(p, n)) for n, p in enumerate(padded))


def _unpack(data: bytes) -> Definitions:
    pages = Pages(io.BytesIO(data))
    if len(data) != pages.end * PAGE:
        raise ValueError
    pages.token = cache(pages.token)  # type: ignore[method-assign]
    found = Definitions(rules=pages.rules)
    for number in range(pages.end):
        page, at, head = bytearray(pages.page(number)), 0, b""
        while number >= pages.first and at < PAYLOAD - 1 and any(page[at : at + 2]):
            (sizes,) = struct.unpack_from("<H", page, at)
            start = at + 2 + (sizes & 31)
            head = head[: sizes >> 12] + page[at + 2 : start]
            at = start + (sizes >> 5 & 31)
            entry = sizes >> 10 & 3, pages.text(page[start:at])
            found.entries.setdefault(widen(head), []).append(entry)
    return found


def _fault(path: Path, start: bytes) -> PickpocketError:
    if not start.startswith(MAGIC[:4]):
        return PickpocketError(f"{path}: not a file of definitions")
    if start[4:6][::-1] > MAGIC[4:][::-1]:
        return PickpocketError(f"{path}: the definitions need a newer Pickpocket")
    return PickpocketError(f"{path}: the definitions are damaged or cut off")


def read(path: Path) -> Definitions:
    """All of a file, every page checked."""
    try:
        data = path.read_bytes()
        return _unpack(data)
    except OSError as error:
        raise PickpocketError(f"{path}: {error.strerror}") from None
    except (ValueError, LookupError):
        raise _fault(path, data) from None


def look_up(path: Path, words: Iterable[str]) -> dict[str, str]:
    """The meanings of those words that have one, by the firmware's own reader."""
    try:
        with path.open("rb") as file:
            start = file.read(len(MAGIC))
            pages = Pages(file)
            found = {word: explain(word, pages.rules, pages.find) for word in words}
    except OSError as error:
        raise PickpocketError(f"{path}: {error.strerror}") from None
    except (ValueError, LookupError):
        raise _fault(path, start) from None
    return {word: text for word, text in found.items() if text}


def definitions_for(image: Path, language: str) -> Path | None:
    """The file beside `image`, else the one bundled for its language, if there is either."""
    candidates = (image.with_suffix(MEANINGS), FOLDER / f"{language}{MEANINGS}")
    return next((path for path in candidates if path.is_file()), None)
