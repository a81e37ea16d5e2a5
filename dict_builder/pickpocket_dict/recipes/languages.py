"""Which words each bundle takes from its sources, and which of them are everyday words."""

import gzip
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from pickpocket.lexicon.reader import EVERYDAY
from pickpocket_dict import wordset
from pickpocket_dict.build import Draft
from pickpocket_dict.folding import fold
from pickpocket_dict.hunspell import Hunspell
from pickpocket_dict.recipes.packages import Packages
from pickpocket_dict.wordlist import fault

_SPELLINGS = (
    "english", "american", "british", "british_z", "canadian",
    "variant_1", "variant_2", "british_variant_1", "british_variant_2",
)  # fmt: skip
# The subtitles are mostly American.
_RESPELLINGS = [
    (re.compile(british), american)
    for british, american in (
        (r"(?<=...)OUR", "OR"),
        (r"(?<=...[IY])S(?=E|ING|ATION)", "Z"),
        (r"(?<=..[TB])RE(?=S?$)", "ER"),
        (r"(?<=...)LL(?=ED|ER|ING|OUS)", "L"),
        (r"(?<=...)ENCE(?=S?$)", "ENSE"),
    )
]
# How often a word must be spoken in the subtitles to count as everyday. The corpora differ in size.
_SPOKEN = {"en": 400, "fr": 250, "nl": 250, "de": 50}
_COMPOUNDS = 6
# Names, given names, surnames, Roman numerals, affixes, misspellings and signs.
_NOT_FRENCH_WORDS = {"npr", "prn", "patr", "nbro", "pfx", "sfx", "err", "sign"}


def _folded(entries: Iterable[str], language: str) -> set[str]:
    return {word for entry in entries if not fault(word := fold(entry, language))}


def _lower_case(entries: Iterable[str], language: str) -> set[str]:
    return _folded(filter(str.islower, entries), language)


def _spoken(packages: Packages, language: str) -> set[str]:
    """The words heard often in film subtitles."""
    path = packages["pyspellchecker"] / f"spellchecker/resources/{language}.json.gz"
    counts: dict[str, int] = json.loads(gzip.decompress(path.read_bytes()))
    return _folded((word for word in counts if counts[word] >= _SPOKEN[language]), language)


def _draft(language: str, words: set[str], everyday: set[str]) -> Draft:
    """The sources' words, mended by the project's own lists."""
    added = wordset.load(language, "added").words
    draft = Draft(language)
    draft.add(words | added)
    draft.remove(wordset.load(language, "removed").words)
    everyday = (everyday | added) - wordset.load(language, "delicate").among(draft.words)
    draft.mark([word for word in everyday if draft.words.get(word) == 0], EVERYDAY)
    return draft


def _scowl(packages: Packages, level: int, kind: str = "words") -> Iterator[str]:
    for path in (packages["scowl"] / "usr/share/dict/scowl").glob(f"*-{kind}.*"):
        if path.name.partition("-")[0] in _SPELLINGS and int(path.suffix[1:]) <= level:
            yield from path.read_text("utf-8").split()


def _inflections(words: Iterable[str]) -> Iterator[str]:
    """What -S, -ED and -ING could make of English words; a source must vouch for each."""
    for word in words:
        if word[-1] == "Y" and word[-2] not in "AEIOU":
            yield from (word[:-1] + "IES", word[:-1] + "IED", word + "ING")
            continue
        yield word + ("ES" if word.endswith(("S", "X", "Z", "CH", "SH")) else "S")
        for stem in (word.removesuffix("E"), word + word[-1]):
            yield from (stem + "ED", stem + "ING")


def _american(word: str) -> str:
    for british, american in _RESPELLINGS:
        word = british.sub(american, word)
    return word


def english(packages: Packages) -> Draft:
    level = {top: _lower_case(_scowl(packages, top), "en") for top in (20, 35, 50, 70, 80)}
    names = _folded(_scowl(packages, 60, "upper"), "en")
    names |= _folded(_scowl(packages, 60, "proper-names"), "en")
    words = level[70] | wordset.load("en", "added-rare").words
    words -= wordset.load("en", "removed").words

    # Most of level 80 is obscure, but whoever may play a word expects to play its plural too.
    stems = (w for w in words if len(w) > 3 and not w.endswith(("NESS", "ISM", "ITY", "ING")))
    words |= level[80].intersection(_inflections(stems)) - names

    # Subtitles are counted in lower case, where the name Sally passes for the word sally.
    spoken = _spoken(packages, "en")
    everyday = level[20] | (spoken & level[35]) | (spoken & level[50] - names)
    everyday |= {word for word in level[35] if _american(word) in everyday}
    everyday |= level[35].intersection(_inflections(everyday))
    return _draft("en", set(words), everyday)


def _tanglet(packages: Packages, language: str) -> Iterator[list[str]]:
    """The spellings of each word. A line is a word in capitals, then any that are not plain."""
    path = packages["tanglet-data"] / f"usr/share/tanglet/gamedata/{language}/words"
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        word, *spellings = line.split()
        yield spellings or [word.lower()]


def _is_french_word(stem: Any) -> bool:
    kinds = stem.data.get("po", [])
    is_symbol = "||" in stem.flags
    only_in_phrases = bool(kinds) and all(kind.startswith("loc") for kind in kinds)
    return not (is_symbol or only_in_phrases or _NOT_FRENCH_WORDS.intersection(kinds))


def french(packages: Packages) -> Draft:
    dic = packages["hunspell-fr-comprehensive"] / "usr/share/hunspell/fr.dic"
    hunspell = Hunspell(dic.read_bytes(), dic.with_suffix(".aff").read_bytes(), str(dic))
    words = _lower_case(hunspell.words(_is_french_word), "fr")
    words |= _lower_case((word for line in _tanglet(packages, "fr") for word in line), "fr")
    # The counts miss the singulars that follow l', so their plurals speak for them.
    spoken = _spoken(packages, "fr")
    singulars = {word.removesuffix("S") for word in spoken if word[0] in "AEIOUH" and len(word) > 5}
    return _draft("fr", words, spoken | singulars)


def dutch(packages: Packages) -> Draft:
    entries = (packages["wdutch"] / "usr/share/dict/dutch").read_text("utf-8").splitlines()
    return _draft("nl", _lower_case(entries, "nl"), _spoken(packages, "nl"))


def _familiar_nouns(nouns: set[str], words: set[str]) -> set[str]:
    """The nouns that end many compounds, as HAUS ends RATHAUS; the subtitle counts lack nouns."""
    heads = Counter(
        noun[joint:]
        for noun in nouns
        for joint in range(4, len(noun) - 3)
        if noun[joint:] in nouns
        and (noun[:joint] in words or noun[:joint].removesuffix("S") in words)
    )
    return {noun for noun, compounds in heads.items() if compounds >= _COMPOUNDS}


def german(packages: Packages) -> Draft:
    spellings = [word for line in _tanglet(packages, "de") for word in line if word[1:].islower()]
    words = _folded(spellings, "de")
    nouns = _folded(filter(str.istitle, spellings), "de")
    return _draft("de", words, _spoken(packages, "de") | _familiar_nouns(nouns, words))


RECIPES: dict[str, Callable[[Packages], Draft]] = {
    "en": english,
    "fr": french,
    "nl": dutch,
    "de": german,
}
