"""What teachers and clubs put around their words: headings, translations and alphagrams."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from pickpocket.errors import PickpocketError
from pickpocket_dict.aside import Aside
from pickpocket_dict.glossary import PART_LABELS, TAGS
from pickpocket_dict.tables import SAMPLE, Entry, Row, bare, is_word, share, spread

_NUMBERED = re.compile(r"([^\W\d_]+) \d{1,2}[a-z]?\b([^,;|\t]*)")
_PLAIN = re.compile(r"\w[\w '’]{0,40}:?")
_SEPARATOR = re.compile(r"(?<!\s)(?:(?:\s+(?:[-–]|--|[-=]>))+\s+|\s*[:=]\s+|\s*[—→]\s*|[-–] )")
_OTHER_COLUMNS = re.compile(r'[\t;|"]|,\S|  |^\S+=')
_OTHER_FORMS = re.compile(r",(?![^()]*\)).*")
_LETTERS = re.compile(r"[^\W\d_]+")


def headings(lines: Sequence[Entry], gaps: Sequence[int], bulleted: Collection[int]) -> set[int]:
    """The numbers of the lines that head a part of a short list, as "Week 2" does."""
    if len(lines) > SAMPLE:
        return set()
    plain = [(at, line.strip()) for at, line in lines if at not in bulleted]
    found = set()
    if share(re.search(r"\d", line) for _, line in lines) <= 0.5:  # or they are counts
        for at, line in plain:
            if (part := _NUMBERED.fullmatch(line)) and (
                part[1].lower() in PART_LABELS or (line[0].isupper() and part[2] in ("", ":"))
            ):
                found.add(at)
    titles = {at for at, line in plain if line[0].isupper() and _PLAIN.fullmatch(line)}
    if share(at in bulleted for at, _ in lines) > 0.5:
        return found | {at for (at, _), (below, _) in pairwise(lines) if below in bulleted} & titles
    blocks = [lines[start:end] for start, end in pairwise([0, *gaps, len(lines)])]
    if len(blocks) > 1 and all(len(block) > 2 and block[0][0] in titles for block in blocks):
        in_lower_case = share(line[0].islower() for block in blocks for _, line in block[1:])
        found |= {block[0][0] for block in blocks if in_lower_case > 0.7}
    return found


def _sides(line: str) -> list[str]:
    left, *right = _SEPARATOR.split(line.strip(), 1)
    if right and len(tagged := _SEPARATOR.split(right[0], 1)) > 1 and tagged[0] in TAGS:
        right = tagged[1:]
    return [left, *right]


def separated(
    lines: Sequence[Entry], name: str, column: str | None, aside: Aside
) -> list[Row] | None:
    """The two sides of lines such as "le chien - dog", if the list is made of those."""
    sample = [_sides(line) for _, line in spread(lines)]
    lefts = [left for left, *right in sample if right and not _OTHER_COLUMNS.search(left)]
    if len(lefts) < 2 or 2 * len(lefts) < len(sample):
        return None
    heads = bare([_OTHER_FORMS.sub("", left) for left in lefts], aside.language)
    if not column and share(is_word(head) or head[-1:].isdigit() for head in heads) <= 0.25:
        if len(lefts) < 0.9 * len(sample):
            return None  # the marks lie within definitions
        raise PickpocketError(
            f"{name}:{lines[0][0]}: its lines start with phrases, such as {lefts[0][:45]!r}; "
            "say --column 2 if the words are on the right"
        )
    rows = ((at, _sides(line)) for at, line in lines)
    return [(at, [_OTHER_FORMS.sub("", left), *right]) for at, (left, *right) in rows]


def _anagrams(lines: Sequence[Entry]) -> Iterator[tuple[bool, list[str]]]:
    """For each line, whether it gives an alphagram, and its words that have the last one given."""
    alphagram: list[str] = []
    for _, line in lines:
        first, *others = _LETTERS.findall(line) or [""]
        letters = list(first.upper())
        if gives := any(sorted(word.upper()) == letters for word in others):
            alphagram = letters
        words = others if gives else [first, *others]
        yield gives, [word for word in words if word and sorted(word.upper()) == alphagram]


def beside_alphagrams(lines: Sequence[Entry], name: str, aside: Aside) -> list[Entry] | None:
    """The words of a study list with lines such as "AEINRST NASTIER RETAINS", if it is one."""
    top = list(_anagrams(lines[:SAMPLE]))
    if len(top) < 2 or share(gives for gives, _ in top) < 0.2 or share(w for _, w in top) < 0.7:
        return None
    aside.notes.append(f"{name}: words taken from beside their alphagrams")
    found, meanings = [], []
    for (at, line), (_, words) in zip(lines, _anagrams(lines), strict=True):
        found += [(at, word) for word in words or [line]]
        if len(words) == 1:
            meanings.append((words[0], line.rpartition(words[0])[2].strip('#$+%!*,;|:-" \t')))
    aside.define(meanings)
    return found
