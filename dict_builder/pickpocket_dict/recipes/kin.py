"""Which words share a root, in a language that has no WordNet to ask.

Tables lead from a form to its lemmas, and from some lemmas to the words that they are derived
from. Spelling proposes the rest, and the language's `families.txt` has the last word.
"""

import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from pickpocket_dict.folding import fold
from pickpocket_dict.languages import about
from pickpocket_dict.recipes.derivations import Labels, derivations, other_lemmas
from pickpocket_dict.recipes.packages import Packages
from pickpocket_dict.recipes.stems import SAFE_STEM, Judge, Stems
from pickpocket_dict.recipes.usage import zipf

_LIST_LEMMAS = """
import sys
from simplemma.strategies.dictionaries import DefaultDictionaryFactory
sys.stdout.reconfigure(encoding="utf-8")
for form, lemma in DefaultDictionaryFactory().get_dictionary(sys.argv[1]).items():
    print(form, lemma, sep="\\t")
"""
_VERB_FORMS = 5  # a word that ends like an infinitive and has so many forms is a verb
_USED = 2.5  # on wordfreq's scale


def lemma_table(packages: Packages, language: str) -> list[list[str]]:
    command = [sys.executable, "-c", _LIST_LEMMAS, language]
    done = subprocess.run(command, cwd=packages["simplemma"], capture_output=True, check=True)
    return [line.split("\t") for line in done.stdout.decode().splitlines()]


class Kin:
    def __init__(
        self, words: Mapping[str, int], language: str, packages: Packages, judge: Judge
    ) -> None:
        facts = about(language)
        self._judge = judge
        folded = cache(lambda text: fold(text, language, facts.own_letters))
        self.fame: dict[str, float] = {}
        for spelling, value in zipf(packages, language).items():
            if value >= _USED and (word := folded(spelling)) in words:
                self.fame.setdefault(word, value)

        table = lemma_table(packages, language)
        verbs = {
            folded(lemma)
            for lemma, count in Counter(lemma for _, lemma in table).items()
            if count >= _VERB_FORMS and lemma.islower() and lemma.endswith(tuple(facts.infinitives))
        }
        self._lemmas: dict[str, set[str]] = defaultdict(set)
        for form, lemma in table + other_lemmas(packages, language):
            if folded(form) in self.fame and folded(lemma) in words:
                self._lemmas[folded(form)].add(folded(lemma))
        self._heads: dict[str, float] = {}  # each lemma, with the fame of its commonest form
        for word, value in self.fame.items():
            for lemma in sorted(self._lemmas.get(word, [word])):
                self._heads.setdefault(lemma, value)

        self._stems = Stems(language, self._heads, verbs, judge)

        self._parents: dict[str, set[str]] = defaultdict(set)
        for pair in derivations(packages, language):
            word, base = map(folded, pair)
            if len(base) > 2 and base in words:
                self._parents[word].add(base)
        self._labels = Labels(language)
        self._bases = cache(self._bases_of)
        self.ancestors = cache(self._ancestors_of)

    def same(self, old: str, new: str) -> bool:
        if self.ancestors(old) & self.ancestors(new):
            return True
        if old in self._stems.prefixes and len(old) > 3:  # ONDER, ONDERZOEK
            return self._judge(old, new)[0]
        # Their root may be no word by itself: OPTIMISTE, OPTIMISME.
        olds, news = ({each[: SAFE_STEM + 1] for each in self.lemmas(word)} for word in (old, new))
        same, reason, detail = self._judge(old, new)
        is_infixed = detail in ("GE-", "ZU-") and old[:2] == new[:2] and len(old) > SAFE_STEM
        # A table's one lemma may hide the reading that is meant: WEES in WEESHUIS.
        if reason == "compound" and new in self._heads and min(len(old), len(detail)) > 3:
            is_plain = new == old + detail and old not in self._stems.prefixes
        else:
            is_plain = len(old) > SAFE_STEM and new == detail[:-1] + old
        return same and (is_plain or is_infixed or not olds.isdisjoint(news))

    def is_lemma(self, word: str) -> bool:
        return word in self._heads

    def lemmas(self, word: str) -> set[str]:
        return self._lemmas.get(word, set()) | {word}

    def _ancestors_of(self, word: str) -> set[str]:
        """The word itself, its lemmas, the words that those are formed from, and so on."""
        found = self.lemmas(word)
        waiting = list(found)
        while waiting:
            bases = self._bases(waiting.pop()) - found
            found |= bases
            waiting += bases
        return found

    def _bases_of(self, word: str) -> set[str]:
        bases = self._parents.get(word, set()).union(self._stems.inflected(word))
        if word in self._heads:
            bases |= self._stems.bases(word).union(self._last_halves(word))
            # A participle is a lemma too, and still belongs to its verb.
            bases |= {lemma for lemma in self.lemmas(word) if lemma[:4] == word[:4]}
        else:
            bases |= self.lemmas(word)
        return self._labels.mend(word, bases)

    def _last_halves(self, word: str) -> Iterator[str]:
        """The table lacks many forms of long words, but has what they end in: OP-GEROEPEN."""
        for at in range(2, len(word) - SAFE_STEM) if self._stems.has_compounds else ():
            front, half = word[:at], word[at:]
            is_front = front in self._stems.prefixes or (at > 3 and front in self.fame)
            if is_front and half in self.fame and half not in self._heads:
                yield half
