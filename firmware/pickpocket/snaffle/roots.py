"""Whether a stolen word keeps its root: affix rules, and a file of the pairs they get wrong.

docs/referee.md describes the rules and both formats. Words are handled as bytes, since MicroPython
searches its table of names each time that it makes a str.
"""

import sys
from binascii import crc32
from struct import unpack

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const

TYPE_CHECKING = False
if TYPE_CHECKING:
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

# One language's prefixes, endings, what old words shed, respellings, shortest half, and its code.
_tables = [b""]


def _chain(part: bytes, table: bytes) -> bool:
    """Whether `part` is a run of the table's affixes. No table allows any short ending."""
    if not (part and table):
        return len(part) < 4
    if len(part) < 13:
        for end in range(1, len(part) + 1):
            at = table.find(b" " + part[:end])
            if at < 0:
                break
            mark = table[at + end + 1]  # the table is sorted, so a whole affix is found first
            if end == len(part):
                return mark in (_PLUS, _STOP)
            if mark in (_PLUS, _DASH) and _chain(part[end:], table):
                return True
    return False


def _ending(stem: bytes, rest: bytes) -> "bytes | None":
    """`rest` if it is endings or nothing, less any consonant that doubles the stem's last."""
    doubled = len(rest) > 1 and rest[0] == stem[-1] and rest[1:2] in b"AEIOY"
    if doubled and _chain(rest[1:], _tables[1]):
        return rest[1:]
    return rest if _chain(rest, _tables[1]) else None


def _affixed(old: bytes, new: bytes, shed: int) -> "tuple[bytes, bytes] | None":
    """What `new` has before and after the stem of `old`, which must shed `shed` letters or more."""
    for end in range(len(old) - shed, max(2 - (len(old) == 3), len(old) - 5), -1):
        stem = old[:end]
        at = new.find(stem)
        if at >= 0 and _chain(old[end:], _tables[2]) and _chain(new[:at], _tables[0]):
            rest = _ending(stem, new[at + end :])
            if rest is not None:
                return new[:at], b"" if at and new.endswith(old) else rest
    return None


def _by_rule(old: bytes, new: bytes, lexicon: "Lexicon") -> "tuple[bool, str, bytes]":
    """The rules' verdict, and the reason to give if the root is the same after all."""
    parts = old[:3] in new and _affixed(old, new, 0)
    for rule in () if parts else _tables[3].split():
        if rule[0] == _PLUS:  # letters put in after a prefix
            at = new.find(rule[1:], 2)
            if at > 0 and old.startswith(new[:at]) and _chain(old[:at], _tables[0]):
                parts = _affixed(old[at:], new[at:], 0)
        else:
            size = 1 + (rule[1] > 64)
            kind = rule[size]
            at = old.rfind(rule[:size], 0, len(old) - 2 * (kind == _IN_STEM))
            if at >= 0 and (kind != _AT_END or at + size > len(old) - 2):
                other = old[:at] + rule[size + 1 :] + old[at + size :]
                parts = other[:3] in new and _affixed(other, new, 2 * (kind == _IN_STEM))
                if parts and kind != _ANYWHERE and not parts[1]:
                    parts = None
        if parts:
            break
    if parts:
        front, rest = parts
        if front or rest:
            return (
                (True, "prefix", front[-11:] + b"-")
                if front
                else (True, "ending", b"-" + rest[-11:])
            )
        return True, "form", b""

    at = new.find(old)
    if at >= 0:
        rest = new[at + len(old) :]
        if not at or not (_ending(old, rest) is None or _chain(old, _tables[1])):
            other = new[:at] or rest
            # An S may join the two halves.
            for part in (other, other[: at - 1] if at else other[1:]):
                marks = len(part) > 2 and lexicon.lookup(part.decode())
                if marks:
                    return len(part) + (marks >> 1 & 1) >= int(_tables[4]), "compound", part[:12]
                if not other or other[-1 if at else 0] != _S:
                    break
    return False, "form", b""


def fingerprint(old: bytes, new: bytes, same: bool) -> int:
    """Names the fact that the rules are wrong to say `same`: a bucket << 16 | what it holds.

    The last inflection is left out, so that one entry serves CORNER, CORNERS and CORNERED.
    """
    if len(old) > 3 and old[-1] == _S != old[-2]:
        old = old[:-1]
    for ending in b"ING ED ES S E".split():
        if new.endswith(ending) and len(new) - len(ending) > len(old) and new[-2:] != b"SS":
            new = new[: -len(ending)]
            break
    return crc32(new + (b"=" if same else b"/") + old) & 0x3FFFFFF


def _overruled(key: int, path: str) -> bool:
    try:
        with open(path, "rb") as file:
            if file.read(6) == HEADER:
                file.seek(6 + 2 * (key >> 16))
                start, end = unpack("<HH", file.read(4))
                if 0 < end - start < 128:
                    file.seek(2 * start)
                    return key & 0xFFFF in unpack(
                        "<%dH" % (end - start), file.read(2 * (end - start))
                    )
    except MemoryError:
        raise
    except Exception:  # missing or cut off: the interpreters differ in what `unpack` raises
        pass
    return False


def judge(old: str, new: str, lexicon: "Lexicon") -> "tuple[bool, str, str]":
    """Whether the root is the same, a reason, and a detail of at most 12 characters.

    The same: "ending" (-ING), "prefix" (UN-), "compound" (the other word) or "form".
    Different: "lookalike" if the old word shows in the new one, else "rearranged".
    """
    language = lexicon.language.encode()
    if language != _tables[-1]:
        try:
            with open(
                __file__[: __file__.rfind("roots")] + "affixes/%s.txt" % lexicon.language, "rb"
            ) as file:
                rules = file.read()
        except OSError:
            rules = b" \n\n A. E. O. S.\n\n5\n"
        _tables[:] = (rules + language).split(b"\n")
    before, after = old.encode(), new.encode()
    same, reason, detail = _by_rule(before, after, lexicon)
    # Most steals scramble the word, and those need no look at the file.
    if same or before[:1] == after[:1] or before[:2] in after:
        same ^= _overruled(fingerprint(before, after, same), lexicon.path[:-4] + ".roots")
    if same:
        return True, reason, detail.decode()
    return False, "lookalike" if reason != "form" or before in after else "rearranged", ""
