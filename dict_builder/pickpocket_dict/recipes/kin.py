"""Which words share a root, in a language that has no WordNet to ask.

A table of inflections settles the forms of one word. Past that, the device's affix rules propose a
derivation, and it is believed unless chance explains it as well: most strings of three letters
are words, so a short stem needs an affix that seldom ends or begins a word by accident.
"""

import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cache

from pickpocket_dict.folding import fold
from pickpocket_dict.languages import FOLDER, about
from pickpocket_dict.recipes.packages import Packages
from pickpocket_dict.recipes.usage import zipf

Judge = Callable[[str, str], tuple[bool, str, str]]

_LIST_LEMMAS = """
import sys
from simplemma.strategies.dictionaries import DefaultDictionaryFactory
sys.stdout.reconfigure(encoding="utf-8")
for form, lemma in DefaultDictionaryFactory().get_dictionary(sys.argv[1]).items():
    print(form, lemma, sep="\\t")
"""
_SHORT_SYLLABLE = re.compile("[^AEIOU]*[AEIOU][^AEIOUWXJ]")
_SAFE_STEM = 5  # letters, which another word seldom holds by chance
_TRUSTED = {4: 0.5, 3: 0.8}  # by the stem's length: how well an affix must be borne out
_VERB_FORMS = 5  # a word that ends like an infinitive and has so many forms is a verb
_COMMON = 3.6  # on wordfreq's scale, for the short half of a compound


def lemma_table(packages: Packages, language: str) -> list[list[str]]:
    command = [sys.executable, "-c", _LIST_LEMMAS, language]
    done = subprocess.run(command, cwd=packages["simplemma"], capture_output=True, check=True)
    return [line.split("\t") for line in done.stdout.decode().splitlines()]


class Kin:
    def __init__(
        self, words: Mapping[str, int], language: str, packages: Packages, judge: Judge
    ) -> None:
        self._facts = facts = about(language)
        self._judge = cache(judge)
        self.fame: dict[str, float] = {}
        for spelling, value in zipf(packages, language).items():
            if (word := fold(spelling, language, facts.own_letters)) in words:
                self.fame.setdefault(word, value)
        self._lemmas: dict[str, set[str]] = defaultdict(set)
        table = lemma_table(packages, language)
        forms = Counter(lemma for _, lemma in table)
        self._verbs = {
            fold(lemma, language, facts.own_letters)
            for lemma, count in forms.items()
            if count >= _VERB_FORMS and lemma.islower() and lemma.endswith(tuple(facts.infinitives))
        }
        for entry in table:
            if (form := fold(entry[0], language, facts.own_letters)) in self.fame:
                self._lemmas[form].add(fold(entry[1], language, facts.own_letters))
        self._heads = {word for word in self.fame if word in self.lemmas(word)}
        tables = (FOLDER / language / "affixes.txt").read_text("utf-8").splitlines()
        self._shed = ["", *(affix[:-1] for affix in tables[2].split())]
        self._trust = cache(self._trust_of)

    def lemmas(self, word: str) -> set[str]:
        return self._lemmas.get(word) or {word}

    def same(self, old: str, new: str) -> bool:
        olds, news = self.lemmas(old), self.lemmas(new)
        if olds & news or old in news:
            return True
        if not self._judge(old, new)[0]:
            return False
        return any(
            self._derives(*sorted((base, word), key=len)) for base in olds | {old} for word in news
        )

    def _trust_of(self, affix: str) -> float:
        """Of the long words that have the affix, the share that are another word without it."""
        letters = affix.strip("-")
        if affix.startswith("-"):
            stems = [word.removesuffix(letters) for word in self._heads if word.endswith(letters)]
        else:
            stems = [word.removeprefix(letters) for word in self._heads if word.startswith(letters)]
        stems = [stem for stem in stems if len(stem) >= _SAFE_STEM]
        found = sum(any(stem + ending in self._heads for ending in self._shed) for stem in stems)
        return found / (len(stems) + 3)

    def _derives(self, base: str, word: str) -> bool:
        same, reason, detail = self._judge(base, word)
        if not same:
            return False
        if reason == "compound":
            halves = (base, detail)
            joined = (a + link + b for a, b in (halves, halves[::-1]) for link in ("", "S"))
            whole = word in joined or len(detail) >= _SAFE_STEM
            known = all(len(half) >= _SAFE_STEM or self._is_common(half) for half in halves)
            return whole and known and len(base + detail) > 6
        stem = max(size for size in range(len(base) + 1) if base[:size] in word)
        if reason == "form" or max(stem, len(base) - 1) >= _SAFE_STEM:
            return True
        if reason == "prefix":
            trusted = self._trust(detail) > _TRUSTED[max(stem, 3)]
            likely = trusted or len(base) >= _SAFE_STEM or {base, word} <= self._verbs
            return likely and word == detail[:-1] + base and self._is_head(base)
        ending = detail[1:]
        if self._facts.doubles_consonants and _SHORT_SYLLABLE.fullmatch(base):
            if word == base + ending and ending[0] in "AEIOU":
                return False
            if word == base + base[-1] + ending and word in self._verbs:
                return True
        if len(base) > 3 and ending in self._facts.transparent:
            return True
        if ending in self._facts.inflections or not self._is_head(base) or stem < 3:
            return False
        if stem == 3 < len(base) and base[3:] in "AO":  # a vowel that only marks its gender
            stem += 1
        return self._trust(detail) > _TRUSTED[stem] or (stem > 3 and word in self._verbs)

    def _is_head(self, word: str) -> bool:
        """The tables give each form one lemma, so a noun may hide behind the verb made from it."""
        return word in self._heads or (len(word) > 3 and self.fame.get(word, 0) >= _COMMON + 1)

    def _is_common(self, word: str) -> bool:
        return word in self._heads and self.fame[word] >= _COMMON
