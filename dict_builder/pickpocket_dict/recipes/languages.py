"""Which words each bundle takes from its sources, and which of them are everyday words."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from pickpocket.lexicon.reader import EVERYDAY
from pickpocket_dict import wordset
from pickpocket_dict.build import Draft
from pickpocket_dict.bundles import LANGUAGES
from pickpocket_dict.folding import fold
from pickpocket_dict.hunspell import Hunspell
from pickpocket_dict.languages import about
from pickpocket_dict.recipes import everyday
from pickpocket_dict.recipes.packages import Packages
from pickpocket_dict.recipes.sources import scowl, spoken, tanglet
from pickpocket_dict.recipes.spanish import made_forms
from pickpocket_dict.recipes.usage import zipf
from pickpocket_dict.wordlist import fault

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
# How common a word must be, on wordfreq's scale: to be everyday in English if SCOWL rates it as
# fairly common, or however SCOWL rates it; and to be taken as a German compound.
_ENGLISH_ZIPF, _SURELY_ZIPF, _COMPOUND_ZIPF = 3.3, 4.0, 2.9
_USED_ZIPF = 1.7  # SCOWL inflects by rote, so an everyday form must itself be this common
_BASE_ZIPF = 2.7  # for a Spanish word to be taken as the base of a diminutive or an adverb
_GERMAN_PARTICLES = {
    "DRAN", "DRAUF", "HIN", "KLAR", "MIT", "RAUS", "REIN", "RUEBER", "RUM", "RUNTER", "WEG",
    "WEITER", "WIEDER", "ZURUECK", "ZUSAMMEN",
}  # fmt: skip
# How the names of places and families end, which look like compounds.
_GERMAN_NAME = re.compile(
    "(BACH|BAYERN?|B[EU]RG|BRUECKEN|BUETTEL|DORF|FELDE?|FOERDE|FRANKEN|GRUEN|HAFEN|HAGEN|HART"
    "|HAUSEN|HEIM|HOFEN|KIRCHEN|KNECHT|LANDE?N?|MANN|MARK|MEIER|MUELLER|PFAE?LZ|SCHAFT|SCHWEIG"
    "|STADT|STEIN|WALDE?)(S|ER)?$"
)
# Names, given names, surnames, Roman numerals, affixes, misspellings and signs.
_NOT_FRENCH_WORDS = {"npr", "prn", "patr", "nbro", "pfx", "sfx", "err", "sign"}


def _folded(entries: Iterable[str], language: str) -> set[str]:
    own = about(language).own_letters
    return {word for entry in entries if not fault(word := fold(entry, language, own))}


def _lower_case(entries: Iterable[str], language: str) -> set[str]:
    return _folded(filter(str.islower, entries), language)


def _draft(language: str, words: set[str], common: set[str]) -> Draft:
    """The sources' words, mended by the project's own lists."""
    added = wordset.load(language, "added").words
    facts = about(language)
    draft = Draft(language, frequencies=facts.frequencies, own=facts.own_letters)
    draft.add(words | added | wordset.load(language, "added-rare").words)
    draft.remove(wordset.load(language, "removed").words)
    common = common | added
    for kind in ("delicate", "uncommon"):
        common -= wordset.load(language, kind).among(common)
    draft.mark([word for word in common if draft.words.get(word) == 0], EVERYDAY)
    return draft


def _usual_draft(packages: Packages, language: str, words: set[str]) -> Draft:
    return _draft(language, words, _folded(everyday.words(packages, language), language))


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


def _misformed(words: set[str], sure: set[str], known: set[str]) -> set[str]:
    """What SCOWL's inflector made by rote: BOOTSES, WHOREISH."""

    def is_misformed(word: str) -> bool:
        if word.endswith("SES") and word[-4] != "S":  # the plural of a plural
            singular = {word[:-1], word[:-2] + "IS"} & known
            return {word[:-3], word[:-2]} <= sure and word not in sure and not singular
        return word.endswith("EISH") and word[:-4] + "ISH" in words and word[-5] not in "AEIOUCG"

    return set(filter(is_misformed, words))


def english(packages: Packages) -> Draft:
    level = {top: _lower_case(scowl(packages, top), "en") for top in (20, 35, 50, 60, 70, 80)}
    names = _folded(scowl(packages, 60, "upper"), "en")
    names |= _folded(scowl(packages, 60, "proper-names"), "en")
    words = level[70] | wordset.load("en", "added-rare").words
    words -= wordset.load("en", "removed").words

    # Most of level 80 is obscure, but whoever may play a word expects to play its plural too.
    stems = (w for w in words if len(w) > 3 and not w.endswith(("NESS", "ISM", "ITY", "ING")))
    words |= level[80].intersection(_inflections(stems)) - names

    words -= _misformed(words, level[60], level[80])

    # Usage is counted in lower case, where the name Sally passes for the word sally.
    heard = _folded(spoken(packages, "en"), "en")
    written = _folded(everyday.frequent(packages, "en", _ENGLISH_ZIPF), "en")
    common = level[20] | ((heard | written) & level[35]) | ((heard | written) & level[50] - names)
    common |= _folded(everyday.frequent(packages, "en", _SURELY_ZIPF), "en") - names
    common |= {word for word in level[35] if _american(word) in common}
    common |= level[35].intersection(_inflections(common))
    common &= _folded(everyday.frequent(packages, "en", _USED_ZIPF), "en")
    return _draft("en", words, common)


def _is_french_word(stem: Any) -> bool:
    kinds = stem.data.get("po", [])
    is_symbol = "||" in stem.flags
    only_in_phrases = bool(kinds) and all(kind.startswith("loc") for kind in kinds)
    return not (is_symbol or only_in_phrases or _NOT_FRENCH_WORDS.intersection(kinds))


def french(packages: Packages) -> Draft:
    dic = packages["hunspell-fr-comprehensive"] / "usr/share/hunspell/fr.dic"
    hunspell = Hunspell(dic.read_bytes(), dic.with_suffix(".aff").read_bytes(), str(dic))
    words = _lower_case(hunspell.words(_is_french_word), "fr")
    words |= _lower_case((word for line in tanglet(packages, "fr") for word in line), "fr")
    return _usual_draft(packages, "fr", words)


def _dutch_verb_forms(words: set[str]) -> Iterator[str]:
    """The list has only the principal parts of rarer verbs: BURLEN, BURLDE and GEBURLD."""
    for past in words:
        stem = past[:-2]
        if past.endswith(("DE", "TE")) and len(stem) > 2 and "GE" + past[:-1] in words:
            opened = re.sub(r"([AEOU])\1(?=.$)", r"\1", stem)
            voiced = opened[:-1] + {"F": "V", "S": "Z"}.get(stem[-1], stem[-1])
            if {stem + "EN", stem + stem[-1] + "EN", opened + "EN", voiced + "EN"} & words:
                yield from (stem.removesuffix("T") + "T", past + "N")


def dutch(packages: Packages) -> Draft:
    entries = (packages["wdutch"] / "usr/share/dict/dutch").read_text("utf-8").splitlines()
    words = _lower_case(entries, "nl")
    # Short forms are often chance, and lie in so many lattices that seeds would deal other ones.
    words |= {form for form in _dutch_verb_forms(words) if len(form) > 6}
    return _usual_draft(packages, "nl", words)


def _german_compounds(used: Iterable[str], nouns: set[str], others: set[str]) -> Iterator[str]:
    """No list holds every compound, so those in common use are made from their parts."""
    for word in used:
        for joint in range(3, len(word) - 3):
            left, right = word[:joint], word[joint:]
            if left in _GERMAN_PARTICLES:
                is_form = right in others or _is_zu_form(right, others)
                if is_form and re.search("(E|EN|RN|LN|T)$", right):
                    yield word
            elif len(word) > 10 and joint > 3 and len(right) > 4 and right in nouns:
                joined = left in nouns or left.removesuffix("S") in nouns
                if joined and not _GERMAN_NAME.search(word):
                    yield word


def _is_zu_form(word: str, others: set[str]) -> bool:
    return word.startswith("ZU") and word.endswith("N") and word[2:] in others


def german(packages: Packages) -> Draft:
    spellings = [word for line in tanglet(packages, "de") for word in line if word[1:].islower()]
    words = _folded(spellings, "de")
    nouns = _folded(filter(str.istitle, spellings), "de")
    used = _folded(everyday.native(packages, "de", _COMPOUND_ZIPF), "de") - words
    words.update(_german_compounds(used, nouns, _lower_case(spellings, "de")))
    return _usual_draft(packages, "de", words)


def _hunspell_words(packages: Packages, language: str) -> set[str]:
    package, _, path = about(language).hunspell
    dic = packages[package] / path
    hunspell = Hunspell(dic.read_bytes(), dic.with_suffix(".aff").read_bytes(), str(dic))
    return _lower_case(hunspell.words(), language)


def from_hunspell(packages: Packages, language: str) -> Draft:
    """For a language that only names its source."""
    return _usual_draft(packages, language, _hunspell_words(packages, language))


def spanish(packages: Packages) -> Draft:
    words = _hunspell_words(packages, "es")
    bases = words | wordset.load("es", "added").words
    bases &= _folded(everyday.frequent(packages, "es", _BASE_ZIPF), "es")
    bases -= wordset.load("es", "uncommon").words
    made = made_forms(zipf(packages, "es"), words, bases)
    words |= _folded((word for word in made if not everyday.is_stray(packages, "es", word)), "es")
    return _usual_draft(packages, "es", words)


RECIPES: dict[str, Callable[[Packages], Draft]] = {
    **{code: partial(from_hunspell, language=code) for code in LANGUAGES},
    "en": english,
    "fr": french,
    "nl": dutch,
    "de": german,
    "es": spanish,
}
