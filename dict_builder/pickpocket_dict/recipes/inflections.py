"""Which English words a word may be a form of, by LemmInflect's table, WordNet's and spelling."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from pickpocket_dict.definitions import NOUN, OTHER, VERB
from pickpocket_dict.recipes.packages import Packages

_ONE_BEAT = re.compile(r"(QU|[^AEIOU])*[AEIOU][^AEIOUWXY]")  # HOP, which makes HOPPED and not HOPED
_ENDINGS = "S", "MEN", "ED", "ING", "ER", "EST"
# An ending, what the base has in its place, and the kinds of word that are inflected so.
_SPELLINGS = [
    (re.compile(f"(?:{ending})$"), put, kinds)
    for ending, put, kinds in (
        ("(?<![SXZ])S", "", (NOUN, VERB)),
        ("(?<=[SXZO])ES|(?<=[CS]H)ES|(?<=S)SES|(?<=Z)ZES", "", (NOUN, VERB)),
        ("(?<![AEIO])IES", "Y", (NOUN, VERB)),
        ("MEN", "MAN", (NOUN,)),
        ("(?<![AEIO])IED", "Y", (VERB,)),
        ("ED|ING", "E", (VERB,)),
        (r"ED|ING|(?<=[AEIOUY]([^AEIOU]))\1(ED|ING)|(?<=IC)K(ED|ING)", "", (VERB,)),
        ("IER|IEST", "Y", (OTHER,)),
        ("IER|IEST", "EY", (OTHER,)),
        ("ER|EST", "E", (OTHER,)),
        (r"ER|EST|(?<=[AEIOU]([^AEIOU]))\1(ER|EST)", "", (OTHER,)),
    )
]
_LEARNED = [  # plurals from Latin and Greek
    (re.compile(f"{ending}$"), put)
    for ending, put in (("AE", "A"), ("(?<=[OY])SES", "SIS"), ("MATA", "MA"))
]


@dataclass(frozen=True)
class Form:
    base: str
    kind: int
    attested: bool  # by a table
    regular: bool


def label(form: str, kind: int) -> str:
    if kind == OTHER:
        return "superlative of" if form.endswith("ST") else "comparative of"
    if kind == NOUN:
        return "plural of"
    return "form of" if form.endswith(("ING", "S")) else "past of"


def _spelled(word: str) -> Iterator[tuple[str, int]]:
    for ending, put, kinds in _SPELLINGS if word.endswith(_ENDINGS) else ():
        for start in range(max(2, len(word) - 4), len(word)):
            if ending.match(word, start):
                base = word[:start] + put
                undoubled = not put and word[start] in "EI" and not word.endswith("S")
                if not (undoubled and _ONE_BEAT.fullmatch(base)):
                    yield from ((base, kind) for kind in kinds)


def _tables(packages: Packages) -> Iterator[tuple[str, str, int]]:
    table = packages["lemminflect"] / "lemminflect/resources/infl_lu.csv.gz"
    for line in gzip.decompress(table.read_bytes()).decode().splitlines():
        if line.islower():
            base, part, *forms = re.split("[,/]", line.upper())
            kind = {"NOUN": NOUN, "VERB": VERB}.get(part, OTHER)
            yield from ((form, base, kind) for form in forms)
    for name, kind in (("noun", NOUN), ("verb", VERB), ("adj", OTHER)):
        path = packages["wordnet-base"] / f"usr/share/wordnet/{name}.exc"
        for form, *bases in map(str.split, path.read_text().upper().splitlines()):
            yield from ((form, base, kind) for base in bases)


class Inflections:
    def __init__(self, packages: Packages) -> None:
        self._attested: dict[str, set[tuple[str, int]]] = defaultdict(set)
        for form, base, kind in _tables(packages):
            # LemmInflect has STAVES as a form of STAY.
            if form != base and not (kind == VERB and form.endswith("S")):
                self._attested[form].add((base, kind))
        pasts = [
            (base, form.endswith("ED"))
            for form, readings in self._attested.items()
            for base, kind in readings
            if kind == VERB and not form.endswith("ING")
        ]
        # Verbs such as SING, of which SINGED is no form.
        self._strong = {base for base, _ in pasts} - {base for base, weak in pasts if weak}

    def bases(self, word: str) -> list[Form]:
        """Every reading, whether or not its base is a word."""
        attested, regular = self._attested.get(word, set()), set(_spelled(word))
        if word.endswith("ED"):
            regular = {r for r in regular if r in attested or r[0] not in self._strong}
        learned = {(end.sub(put, word), NOUN) for end, put in _LEARNED if end.search(word, 4)}
        return [
            Form(*reading, reading in attested, reading in regular)
            for reading in sorted(attested | regular | learned)
        ]
