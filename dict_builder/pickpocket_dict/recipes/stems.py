"""The stems of a language's lemmas, and which of them a word seems to be formed from."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Set
from typing import NamedTuple

from pickpocket_dict.languages import FOLDER, about

Judge = Callable[[str, str], tuple[bool, str, str]]

SAFE_STEM = 5  # letters, which another word seldom holds by chance
_COMMON = 3.6  # on wordfreq's scale, for the short half of a compound
_JOINTS = ("", "S", "E", "N", "EN", "ES", "ER")
_TENSES = ("D", "DE", "DEN", "T", "TE", "TEN")  # Dutch
_VOWELS = tuple("AEIOU")
_ONE_SYLLABLE = re.compile("[^AEIOU]*[AEIOU][^AEIOUWXJ]")


def _dutch_open(stem: str) -> set[str]:
    """How a stem is spelled before a vowel: BOOM as BOM, BOM as BOMM, HUIS as HUIS or HUIZ."""
    found = {re.sub(r"([AEOU])\1(?=[^AEIOU]$)", r"\1", stem)}
    if re.search("(^|[^AEIOU])[AEIOU][^AEIOUWXJ]$", stem):
        return {stem + stem[-1]} | (set() if _ONE_SYLLABLE.fullmatch(stem) else found)
    return found | {re.sub("F$", "V", re.sub("S$", "Z", each)) for each in found}


def _dutch_closed(stem: str) -> set[str]:
    """The other way: how the stem of LOPEN, BELLEN or LEZEN is spelled with no vowel after it."""
    if stem[-2:] == 2 * stem[-1:]:
        return {stem[:-1]}
    stem = re.sub("V$", "F", re.sub("Z$", "S", stem))
    long = re.sub("(?<![AEIOU])([AEOU])(?=[^AEIOUWX]$)", r"\1\1", stem)
    return {long} if _ONE_SYLLABLE.fullmatch(stem) else {long, stem}


class _Split(NamedTuple):
    """A word as a lemma's stem, with the letters before and after it."""

    base: str
    front: str
    stem: str
    rest: str


class Stems:
    """Most strings of three letters are words, so a short stem needs a very telling affix."""

    def __init__(
        self, language: str, lemmas: Mapping[str, float], verbs: Set[str], judge: Judge
    ) -> None:
        self._facts = about(language)
        self._lemmas, self._verbs, self._judge = lemmas, verbs, judge
        lines = (FOLDER / language / "affixes.txt").read_text("utf-8").splitlines()
        self.prefixes, self._endings = ({each[:-1] for each in line.split()} for line in lines[:2])
        self._respellings = re.findall("([A-Z]+)[<=>]([A-Z]+)", lines[3])
        self.has_compounds = int(lines[4].split()[0]) < SAFE_STEM
        self._free: dict[str, list[str]] = defaultdict(list)  # stems that need no ending
        self._bound: dict[str, list[str]] = defaultdict(list)  # stems for use before one
        for lemma in lemmas:
            free, bound = self._spellings(lemma)
            for stems, index in ((free, self._free), (bound, self._bound)):
                for stem in stems:
                    index[stem].append(lemma)

    def _stem(self, lemma: str) -> str:
        """Without an infinitive's ending, or a last vowel that only marks a gender."""
        if lemma in self._verbs:
            return lemma[:-1] if lemma.endswith(("ELN", "ERN")) else lemma[:-2]
        return lemma[:-1] if lemma[-1] in "AEO" and len(lemma) > 3 else lemma

    def _spellings(self, lemma: str) -> tuple[set[str], set[str]]:
        stem = self._stem(lemma)
        if self._facts.doubles_consonants:
            if stem == lemma:
                return {lemma}, _dutch_open(lemma)
            return {lemma} | (_dutch_closed(stem) if lemma in self._verbs else set()), {stem}
        bound = {stem}
        for letters, others in self._respellings:
            before, found, after = stem.rpartition(letters)
            inside = letters[0] in _VOWELS and (self.has_compounds or len(stem) >= SAFE_STEM)
            if found and len(after) < (4 if inside else 1):
                bound.add(before + others + after)
        return {lemma, stem} if self.has_compounds and lemma in self._verbs else {lemma}, bound

    def _splits(self, word: str) -> Iterator[_Split]:
        for at in range(len(word) - 2):
            for end in range(at + 3, len(word) + 1):
                stem, rest = word[at:end], word[end:]
                bases = self._free.get(stem, [])
                if self._facts.doubles_consonants and rest.startswith(_VOWELS):
                    bases = bases if rest in self._lemmas and rest not in self._endings else []
                    bases = bases + self._bound.get(stem, [])
                elif rest and not self._facts.doubles_consonants:
                    bases = bases + self._bound.get(stem, [])
                yield from (_Split(base, word[:at], stem, rest) for base in bases if base != word)

    def bases(self, word: str) -> set[str]:
        splits = [each for each in self._splits(word) if self._is_likely(word, each)]
        # A long stem explains the short ones in it: PORTIER is not from POT or TIER.
        spans = [(len(each.front), len(each.front + each.stem)) for each in splits]
        # A verb made from the word itself explains nothing: VOETBAL, VOETBALLEN.
        longer = [at for at, each in zip(spans, splits, strict=True) if len(each.base) < len(word)]
        return {
            each.base
            for each, (start, end) in zip(splits, spans, strict=True)
            if not any(a <= start and end <= b and b - a > end - start + 1 for a, b in longer)
        }

    def inflected(self, word: str) -> list[str]:
        """Dutch plurals and verbs look alike, and a table gives only one of the two: KOPPEN."""
        if not self._facts.doubles_consonants:
            return []
        stems = {word} | {
            word.removesuffix(ending) for ending in _TENSES if len(word) > len(ending) + 3
        }
        bases = [base for stem in stems for base in self._free.get(stem, ()) if base in self._verbs]
        if word.endswith(("EN", "E")):
            shorter = self._bound.get(word.removesuffix("N")[:-1], [])
            bases += [base for base in shorter if 2 < len(base) < len(word)]
        return bases

    def _is_likely(self, word: str, split: _Split) -> bool:
        base, front, stem, rest = split
        if self.has_compounds and not (front and rest) and self._is_compound(split):
            return True
        if not (front or rest):  # a noun that is a verb's stem
            return True
        if front and front not in self.prefixes:
            joins = self.has_compounds or front.endswith(("A", "I", "O"))  # as VIDEO- does
            return joins and len(base) > SAFE_STEM + 1 and word == front + base and len(front) > 2
        if word == front + base:
            if self.has_compounds and ({base, word} <= self._verbs or len(base) + len(front) > 6):
                return True
            needed = SAFE_STEM + (len(front) < 3 and word not in self._verbs) - (len(front) > 4)
            return len(base) >= needed
        if front:
            return len(stem) >= SAFE_STEM and self._is_derived(word, split)
        return self._is_derived(word, split)

    def _is_derived(self, word: str, split: _Split) -> bool:
        base, front, stem, rest = split
        ours = self._stem(word)
        if ours in (front + stem, front + stem + stem[-1]):  # the same stem in another role
            verbs = (word in self._verbs) + (base in self._verbs)
            whole = word in self._verbs and word.startswith(base)
            return len(stem) > SAFE_STEM or (verbs == 1 and (len(stem) >= SAFE_STEM - 1 or whole))
        if stem == base and base in self._verbs and len(base) > 3:  # a whole infinitive
            return self._judge(base, word)[0]
        if len(ours) < len(front + stem):
            return False
        if len(stem) < SAFE_STEM:
            enough = len(stem) > 3 or len(rest) > 3 or self.has_compounds or base in self._verbs
            return enough and rest in self._facts.transparent and self._lemmas[base] >= _COMMON
        if len(stem) > SAFE_STEM + 1 + len(front):
            return True
        return self._judge(stem, word)[1] in ("ending", "prefix")

    def _is_compound(self, split: _Split) -> bool:
        base, front, stem, rest = split
        if (front and stem != base) or base not in self._free.get(stem, ()):
            return False
        if not self._is_half(stem, base):
            return False
        for joint in _JOINTS:
            half = front.removesuffix(joint) if front else rest.removeprefix(joint)
            lemmas = self._free.get(half, ()) if front else self._lemmas.keys() & {half}
            if len(half + stem) > 6 and any(self._is_half(half, lemma) for lemma in lemmas):
                return True
        return False

    def _is_half(self, stem: str, lemma: str) -> bool:
        is_affix = stem in self._endings or stem in self.prefixes or stem in self._facts.no_halves
        return (
            not is_affix
            and len(stem) > 2
            and (len(stem) >= SAFE_STEM or self._lemmas[lemma] >= _COMMON)
        )
