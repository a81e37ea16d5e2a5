"""What Princeton's WordNet says of each single word: its senses, their links and their glosses."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_WORD_LINKS = {"+", "\\", "<", "!"}  # derived form, pertains to, participle of, opposite
_NEAR = {"@", "&", "=", "#p", "%p", "#s", "%s", "^", "$", ">", "*"}  # is a kind of, is like...
_ABUSIVE = {"obscenity", "ethnic_slur", "disparagement", "derogation"}  # kinds of usage


@dataclass(frozen=True)
class Sense:
    part: str  # of speech: n, v, a or r
    weight: float  # how often the word is used in this sense
    links: frozenset[str]  # the words that this one is formed from, or that are formed from it
    synonyms: frozenset[str]
    gloss: frozenset[str]  # the words of its definition
    near: frozenset[str]  # the words for the meanings next to it


@dataclass(frozen=True)
class Gloss:
    part: str
    weight: float
    text: str
    capitalised: bool
    abusive: bool


def _words(text: str) -> list[str]:
    return re.findall("[A-Z]{3,}", text.upper())


def _uses(folder: Path) -> Counter[tuple[str, str, int]]:
    """By word, part of speech and sense number: how often it was met in a tagged corpus."""
    uses: Counter[tuple[str, str, int]] = Counter()
    for line in (folder / "cntlist.rev").read_text().splitlines():
        key, number, count = line.split()
        word, _, rest = key.partition("%")
        uses[word, "nvara"[int(rest[0]) - 1], int(number)] += int(count)
    return uses


def _synsets(folder: Path) -> dict[tuple[str, str], tuple[list[str], list[list[str]], str]]:
    """By part of speech and offset: the words, the pointers and the definition."""
    synsets = {}
    for part, name in _PARTS.items():
        for line in (folder / f"data.{name}").read_text().splitlines():
            if not line.startswith(" "):
                head, _, gloss = line.partition(" | ")
                fields = head.split()
                end = 4 + 2 * int(fields[3], 16)
                words = [word.partition("(")[0] for word in fields[4:end:2]]
                pointers = [
                    fields[end + 1 + 4 * n : end + 5 + 4 * n] for n in range(int(fields[end]))
                ]
                synsets[part, fields[0]] = words, pointers, gloss.partition('"')[0]
    return synsets


def glosses(folder: Path) -> dict[str, list[Gloss]]:
    """The definitions of each word, in capitals. People, places and abbreviations are left out."""
    synsets, uses = _synsets(folder), _uses(folder)
    found = defaultdict(list)
    for part, name in _PARTS.items():
        for line in (folder / f"index.{name}").read_text().splitlines():
            word, *fields = line.split()
            if line.startswith(" ") or not word.isalpha():
                continue
            for number, offset in enumerate(fields[-int(fields[1]) :], 1):
                words, pointers, text = synsets[part, offset]
                usages = {synsets["n", at][0][0] for symbol, at, *_ in pointers if symbol == ";u"}
                named = any(symbol == "@i" for symbol, *_ in pointers)
                if word in words or (word.title() in words and len(word) > 5 and not named):
                    weight = uses[word, part, number] + 1 / number**2
                    abusive = bool(usages & _ABUSIVE)
                    found[word.upper()].append(
                        Gloss(part, weight, text, word not in words, abusive)
                    )
    return dict(found)


def senses(folder: Path) -> dict[str, list[Sense]]:
    """The senses of each word that is not a name, in capitals."""
    synsets, uses = _synsets(folder), _uses(folder)
    found = defaultdict(list)
    for part, name in _PARTS.items():
        for line in (folder / f"index.{name}").read_text().splitlines():
            word, *fields = line.split()
            if line.startswith(" ") or not word.isalpha():
                continue
            for number, offset in enumerate(fields[-int(fields[1]) :], 1):
                words, pointers, gloss = synsets[part, offset]
                if word not in words:
                    continue
                links, near = set(), set()
                for symbol, target, target_part, ends in pointers:
                    others = synsets[target_part.replace("s", "a"), target][0]
                    if symbol in _WORD_LINKS and int(ends[:2], 16) == words.index(word) + 1:
                        links.add(others[int(ends[2:], 16) - 1].upper())
                    if symbol in _NEAR | _WORD_LINKS:
                        near.update(_words(" ".join(others)))
                found[word.upper()].append(
                    Sense(
                        part,
                        uses[word, part, number] + 1 / number,
                        frozenset(links),
                        frozenset(_words(" ".join(words))),
                        frozenset(_words(gloss)),
                        frozenset(near),
                    )
                )
    return dict(found)


def irregular_forms(folder: Path) -> list[tuple[str, str]]:
    """Pairs such as GEESE, GOOSE."""
    files = (folder / f"{name}.exc" for name in _PARTS.values())
    lines = (line.split() for path in files for line in path.read_text().upper().splitlines())
    return [(form, base) for form, *bases in lines for base in bases]
