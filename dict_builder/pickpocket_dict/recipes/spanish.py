"""The Spanish words that are made freely from others, so that a spelling checker lists few.

They are diminutives, superlatives, adverbs in -MENTE, and verbs with pronouns joined on. Any word
could take these endings, so a form is believed only if people have been seen to write it.
"""

import re
from collections.abc import Iterable, Iterator, Set

from pickpocket_dict.folding import fold

# An ending, and how its base may end in its place.
_ENDINGS = [
    (re.compile(ending), bases)
    for ending, bases in (
        ("(?<=..[^Z])(IT|ISIM)[OA]S?$", ("O", "A", "E", "IO", "IA")),
        ("(?<=..[DJLR])(IT|ISIM)[OA]S?$", ("",)),
        ("QU(IT|ISIM)[OA]S?$", ("CO", "CA")),
        ("GU(IT|ISIM)[OA]S?$", ("GO", "GA")),
        ("C(E?C?IT|ISIM)[OA]S?$", ("Z", "ZO", "ZA")),
        ("(?<=[ENR])CIT[OA]S?$", ("",)),
        ("ECIT[OA]S?$", ("", "O", "A")),
        ("(?<=..N)ISIM[OA]S?$", ("",)),
        ("BILISIM[OA]S?$", ("BLE",)),
        ("(?<=[AELRZ])MENTE$", ("",)),
    )
]
_PRONOUNS = re.compile("(SE)?(ME|TE|NOS|OS)?(L[AEO]S?)?")
_SHORT_INFINITIVES = {"DAR", "OIR", "SER", "VER"}
_SHORT_COMMANDS = {"DA", "DEN", "DI", "HAZ", "PON", "TEN"}


def _is_derived(word: str, bases: Set[str]) -> bool:
    return any(
        word[: found.start()] + end in bases
        for ending, ends in _ENDINGS
        if (found := ending.search(word))
        for end in ends
    )


def _is_infinitive(word: str, words: Set[str]) -> bool:
    is_verb = word.endswith(("AR", "ER", "IR")) and word[:-1] + "MOS" in words
    return is_verb and (len(word) > 3 or word in _SHORT_INFINITIVES)


def _takes_pronouns(verb: str, accented: bool, words: Set[str]) -> bool:
    """A gerund or a command gains an accent with its pronouns, which tells DIGALO from a name."""
    if verb in _SHORT_COMMANDS or _is_infinitive(verb, words):
        return True
    if verb.endswith("D"):
        return verb in words and _is_infinitive(verb[:-1] + "R", words)
    if not accented:
        return False
    if verb.endswith(("NDO", "MOS")):
        return verb in words
    if verb.endswith("MO"):  # VAMOS loses its S in VAMONOS
        return verb + "S" in words
    person = verb.removesuffix("N")
    return person.endswith(("A", "E")) and {person, person + "N", person + "S"} <= words


def _has_pronouns(word: str, accented: bool, words: Set[str]) -> bool:
    return any(
        _PRONOUNS.fullmatch(word, joint) and _takes_pronouns(word[:joint], accented, words)
        for joint in range(2, len(word) - 1)
    )


def made_forms(written: Iterable[str], words: Set[str], common: Set[str]) -> Iterator[str]:
    """Those `written` spellings that are made from `words`; for an ending, from `common` ones."""
    for spelling in written:
        word = fold(spelling, "es", "Ñ")
        accented = not set(spelling).isdisjoint("áéíóú")
        if word not in words and (
            _is_derived(word, common) or _has_pronouns(word, accented, words)
        ):
            yield spelling
