"""Make L.roots: the steals on which the device's affix rules and the word families disagree."""

import gc
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import cast

from pickpocket.lexicon.alphabet import narrow
from pickpocket.lexicon.reader import EVERYDAY, Lexicon
from pickpocket.snaffle.roots import fingerprint, judge
from pickpocket_dict.bundles import bundled_path
from pickpocket_dict.image import entries, open_image
from pickpocket_dict.recipes.families import Families
from pickpocket_dict.recipes.kin import Kin
from pickpocket_dict.recipes.packages import Packages
from pickpocket_dict.roots import MAX_EXCEPTIONS, pack_exceptions

_SHED = ("", "E", "ED", "ES", "ING", "S", "Y")
_OTHERS_EXCEPTIONS = 9000  # with the index, five blocks of a Pico's flash
_MORE_EXCEPTIONS = {"de": 15_000, "nl": 15_000}  # eight blocks, for their many compounds
_KNOWN = 3.0  # on wordfreq's scale: rarer words are left to the rules
_LESS_KNOWN = {"nl": 2.6}  # its everyday compounds are rarer than that
_FAMILIAR = 4.6  # and commoner ones come to a player's mind no sooner
_BOTH_EVERYDAY = 100  # puts English pairs of everyday words before all others: a third of the file


@dataclass(frozen=True)
class _RulesAlone:
    """As much of a lexicon as `judge` uses, with no exceptions beside it."""

    words: Mapping[str, int]
    language: str

    def lookup(self, word: str) -> int:
        return self.words.get(word, 0)

    def companion(self, suffix: str) -> None:
        return None


_Case = tuple[str, str, bool, float]  # two words, whether the root is the same, and how likely


def _is_steal(old: str, new: str) -> bool:
    return len(old) < len(new) and all(old.count(each) <= new.count(each) for each in old)


def _letters(word: str) -> frozenset[tuple[str, int]]:
    """Its tiles, so that a steal's old word is a subset of the new one."""
    return frozenset((letter, word.count(letter, 0, at)) for at, letter in enumerate(word))


def _pairs(words: Mapping[str, int], families: Families) -> Iterator[tuple[str, str, bool]]:
    """Every steal that either side might call the same root, with the families' answer."""
    by_stem, by_root = defaultdict(list), defaultdict(list)
    for word in words:
        for ending in _SHED:
            if word.endswith(ending):
                by_stem[word.removesuffix(ending)].append(word)
        for root in families.ancestors(word, halves=False):
            by_root[root].append(word)
    for new in words:
        related = {old for root in families.ancestors(new) for old in by_root[root]}
        parts = {new[at:end] for at in range(len(new)) for end in range(at + 3, len(new) + 1)}
        for old in related.union(*(by_stem.get(part, ()) for part in parts)):
            if _is_steal(old, new):
                yield old, new, old in related
        # No steal turns MOUSE into MICE, but people do ask `dict root`.
        if words[new] & EVERYDAY:
            for old in families.ancestors(new, halves=False) - {new}:
                if words[old] & EVERYDAY and not _is_steal(old, new):
                    yield old, new, True


def _english(words: Mapping[str, int], packages: Packages) -> Iterator[_Case]:
    families = Families(words, packages)
    gc.freeze()  # millions of objects that stay: the collector need not walk them again

    def likelihood(old: str, new: str) -> float:
        """About how likely the pair is to come up at a table, as a logarithm."""
        fame = (families.fame(word) + 3 * bool(words[word] & EVERYDAY) for word in (old, new))
        odds = sum(fame) + 3 * (old[:-1] in new) - 0.7 * len(new) - 4 * (not _is_steal(old, new))
        return odds + _BOTH_EVERYDAY * bool(words[old] & words[new] & EVERYDAY)

    for old, new, same in _pairs(words, families):
        yield old, new, same, likelihood(old, new)


def _other(rules: Lexicon, words: Mapping[str, int], packages: Packages) -> Iterator[_Case]:
    kin = Kin(words, rules.language, packages, lambda old, new: judge(old, new, rules))
    least = _LESS_KNOWN.get(rules.language, _KNOWN)
    known = [
        word
        for word, fame in kin.fame.items()
        if fame >= _KNOWN or (fame >= least and words[word] & EVERYDAY)
    ]
    by_stem, by_root = defaultdict(list), defaultdict(list)
    for word in known:
        for end in range(max(len(word) - 3, 3), len(word) + 1):
            by_stem[word[:end]].append(word)
        for root in kin.ancestors(word):
            by_root[root].append(word)
    letters = {word: _letters(word) for word in known}
    for new in known:
        parts = {new[at:end] for at in range(len(new)) for end in range(at + 3, len(new) + 1)}
        olds = {old for part in parts for old in by_stem.get(part, ())}
        for old in olds.union(*(by_root[root] for root in kin.ancestors(new))):
            if letters[old] < letters[new]:
                # Players build on a word as it stands, and on a lemma rather than its forms.
                plain = (old[:-1] in new) + 0.4 * (kin.is_lemma(old) + kin.is_lemma(new))
                plain += new.startswith(old) and not kin.lemmas(old).isdisjoint(kin.lemmas(new))
                fame = sum(min(kin.fame[word], _FAMILIAR) for word in (old, new))
                odds = fame + plain - 0.1 * len(new)
                yield old, new, kin.same(old, new), odds


def exceptions(language: str, packages: Packages) -> tuple[bytes, int, int]:
    """The file, how many exceptions it holds, and how many there were."""
    with closing(open_image(bundled_path(language))) as lexicon:
        words = dict(entries(lexicon))
    rules = cast(Lexicon, _RulesAlone(words, language))
    if language == "en":
        cases, most = _english(words, packages), MAX_EXCEPTIONS
    else:
        cases = _other(rules, words, packages)
        most = _MORE_EXCEPTIONS.get(language, _OTHERS_EXCEPTIONS)
    # Pairs can share a fingerprint, and then the likeliest decides whether it is stored.
    likeliest: dict[int, tuple[float, bool]] = {}
    for old, new, same, odds in cases:
        ruled = judge(old, new, rules)[0]
        if not (ruled or old[0] == new[0] or old[:2] in new):
            continue  # the device would not look it up
        key = fingerprint(narrow(old), narrow(new), ruled)
        claim = odds, ruled != same
        likeliest[key] = max(claim, likeliest.get(key, claim))
    wanted = sorted((-odds, key) for key, (odds, wrong) in likeliest.items() if wrong)
    kept = [key for _, key in wanted[:most]]
    return pack_exceptions(kept), len(kept), len(wanted)
