"""Whether a stolen word keeps its root: affix rules, and a file of the pairs they get wrong.

docs/referee.md describes the rules and both formats. Words are narrow bytes, since MicroPython
searches its table of names each time that it makes a str.
"""

import sys
from binascii import crc32
from struct import pack, unpack

from pickpocket.lexicon.alphabet import narrow, widen
from pickpocket.system.assets import language_file

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

    from pickpocket.lexicon.reader import Lexicon

HEADER = b"\x89PPR\1\0"

# The signs in an affix file.
_PLUS = const(43)
_DASH = const(45)
_STOP = const(46)
_IN_STEM = const(60)  # <
_ANYWHERE = const(61)  # =
_AT_END = const(62)  # >
_S = const(83)

_PLAIN_RULES = b" \n\n A. E. O. S.\n\n5 0\n"  # for a language that has no file
_INFLECTIONS = (b"ING", b"ED", b"ES", b"S", b"E")
_LONGEST_RUN = const(12)  # letters in a run of affixes
_FULLEST_BUCKET = const(127)


class _Affixes:
    """A language's affix file."""

    def __init__(self, language: str) -> None:
        lines = (language_file(language, "affixes.txt") or _PLAIN_RULES).split(b"\n")
        self.prefixes, self.endings, self.shed = lines[:3]
        self.respellings = lines[3].split()
        sizes = (lines[4] + b" 0 99").split()[:4]
        self.shortest_half, self.shortest_old, self.shortest_stem, self.safe_stem = map(int, sizes)


_affixes_by_language: "dict[str, _Affixes]" = {}  # each is read when it is first needed


def _chain(part: bytes, table: bytes) -> bool:
    """Whether `part` is a run of the table's affixes. No table allows any short ending."""
    if not (part and table):
        return len(part) < 4
    end = 1
    while end <= len(part) <= _LONGEST_RUN:  # a `for` would make each call allocate its frame
        at = table.find(b" " + part[:end])
        if at < 0:
            break
        mark = table[at + end + 1]  # the table is sorted, so a whole affix is found first
        if end == len(part):
            return mark in (_PLUS, _STOP)
        if mark in (_PLUS, _DASH) and _chain(part[end:], table):
            return True
        end += 1
    return False


def _ending(stem: bytes, rest: bytes, endings: bytes) -> "bytes | None":
    """`rest` if it is endings or nothing, less any consonant that doubles the stem's last."""
    doubled = len(rest) > 1 and rest[0] == stem[-1] and rest[1:2] in b"AEIOY"
    if doubled and _chain(rest[1:], endings):
        return rest[1:]
    return rest if _chain(rest, endings) else None


def _affixed(old: bytes, new: bytes, shed: int, affixes: _Affixes) -> "tuple[bytes, bytes] | None":
    """What `new` has before and after the stem of `old`, which must shed `shed` letters or more."""
    for end in range(len(old) - shed, max(2 - (len(old) == 3), len(old) - 5), -1):
        stem = old[:end]
        at = new.find(stem)
        if at >= 0 and _chain(old[end:], affixes.shed) and _chain(new[:at], affixes.prefixes):
            rest = _ending(stem, new[at + end :], affixes.endings)
            if rest is not None:
                return new[:at], b"" if at and new.endswith(old) else rest
    return None


def _is_half(old: bytes, shortest: int, lexicon: "Lexicon") -> bool:
    """Whether it is too long to lie in a compound by chance. An everyday word counts as longer."""
    lacking = shortest - len(old)
    return lacking <= 0 or lexicon.lookup(widen(old)) >> 1 & 1 == lacking


def _by_rule(
    old: bytes, new: bytes, affixes: _Affixes, lexicon: "Lexicon"
) -> "tuple[bool, str, bytes]":
    """The rules' verdict, and the reason to give if the root is the same after all."""
    parts = old[:3] in new and _affixed(old, new, 0, affixes)
    for rule in () if parts else affixes.respellings:
        if rule[0] == _PLUS:  # letters put in after a prefix
            at = new.find(rule[1:], 2)
            if at > 0 and old.startswith(new[:at]) and _chain(old[:at], affixes.prefixes):
                parts = _affixed(old[at:], new[at:], 0, affixes)
        else:
            size = 1 + (rule[1] > 64)
            kind = rule[size]
            at = old.rfind(rule[:size], 0, len(old) - 2 * (kind == _IN_STEM))
            if at >= 0 and (kind != _AT_END or at + size > len(old) - 2):
                other = old[:at] + rule[size + 1 :] + old[at + size :]
                parts = other[:3] in new and _affixed(other, new, 2 * (kind == _IN_STEM), affixes)
                if parts and kind != _ANYWHERE and not parts[1]:
                    parts = None
        if parts:
            break
    if parts:
        front, rest = parts
        added = len(front) + len(rest)
        stem = len(old) if new.startswith(old) else len(new) - added
        likely = added < 3 or stem >= affixes.shortest_stem
        if front:
            return likely, "prefix", front[-11:] + b"-"
        return (likely, "ending", b"-" + rest[-11:]) if rest else (True, "form", b"")

    # So long a stem seldom stands in another word by chance, whatever is round it.
    at = new.find(old[: max(affixes.safe_stem, len(old) - 3)])
    safe = at >= 0 and len(old) >= affixes.safe_stem + 2 * (at > 0)
    at = new.find(old)
    if at >= 0 and _is_half(old, affixes.shortest_old, lexicon):
        rest = new[at + len(old) :]
        if not at or not (
            _ending(old, rest, affixes.endings) is None or _chain(old, affixes.endings)
        ):
            other = new[:at] or rest
            # An S may join the two halves.
            for part in (other, other[: at - 1] if at else other[1:]):
                marks = len(part) > 2 and lexicon.lookup(widen(part))
                if marks:
                    return (
                        safe or len(part) + (marks >> 1 & 1) >= affixes.shortest_half,
                        "compound",
                        part[:12],
                    )
                if not other or other[-1 if at else 0] != _S:
                    break
    return safe, "form", b""


def fingerprint(old: bytes, new: bytes, same: bool) -> int:
    """Names the fact that the rules are wrong to say `same`: a bucket << 16 | what it holds.

    The last inflection is left out, so that one entry serves CORNER, CORNERS and CORNERED.
    """
    if len(old) > 3 and old[-1] == _S != old[-2]:
        old = old[:-1]
    for ending in _INFLECTIONS:
        if new.endswith(ending) and len(new) - len(ending) > len(old) and new[-2:] != b"SS":
            new = new[: -len(ending)]
            break
    return crc32(new + (b"=" if same else b"/") + old) & 0x3FFFFFF


def _bucket(file: "IO[bytes]", number: int) -> bytes:
    """Empty if the file is cut off, damaged or of another version."""
    file.seek(0)
    if file.read(len(HEADER)) == HEADER:
        file.seek(len(HEADER) + 2 * number)
        bounds = file.read(4)
        if len(bounds) == 4:
            start, end = unpack("<HH", bounds)
            if 0 < end - start <= _FULLEST_BUCKET:
                file.seek(2 * start)
                bucket = file.read(2 * (end - start))
                if len(bucket) == 2 * (end - start):
                    return bucket
    return b""


def _overruled(key: int, file: "IO[bytes]") -> bool:
    try:
        bucket = _bucket(file, key >> 16)
    except OSError:
        return False
    entry = pack("<H", key & 0xFFFF)
    at = bucket.find(entry)
    while at > 0 and at & 1:
        at = bucket.find(entry, at + 1)
    return at >= 0


def judge(old: str, new: str, lexicon: "Lexicon") -> "tuple[bool, str, str]":
    """Whether the root is the same, a reason, and a detail of at most 12 characters.

    The same: "ending" (-ING), "prefix" (UN-), "compound" (the other word) or "form".
    Different: "lookalike" if the old word shows in the new one, else "rearranged".
    """
    affixes = _affixes_by_language.get(lexicon.language)
    if not affixes:
        affixes = _affixes_by_language[lexicon.language] = _Affixes(lexicon.language)
    before, after = narrow(old), narrow(new)
    same, reason, detail = _by_rule(before, after, affixes, lexicon)
    # Most steals scramble the word, and those need no look at the file.
    if same or before[:1] == after[:1] or before[:2] in after:
        exceptions = lexicon.companion(".roots")
        if exceptions:
            same ^= _overruled(fingerprint(before, after, same), exceptions)
    if same:
        return True, reason, widen(detail)
    return False, "lookalike" if reason != "form" or before in after else "rearranged", ""
