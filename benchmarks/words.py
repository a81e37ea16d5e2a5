"""How well the bundled dictionaries serve each language's commonest words, and what is defined.

    python benchmarks/words.py [CACHE]

The commonest words are wordfreq's. Its counts are in lower case and full of names, so Simplemma's
tables, which no word list here is made from, say which are words. One is if they inflect it, unless
they also have it as a name or an abbreviation. German capitalises every noun, so the other
languages' tables say which of those are names. A spelling that is ten times as common in English
is English.
"""

import sys
from collections import Counter
from itertools import islice
from pathlib import Path

from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE
from pickpocket_dict import definitions
from pickpocket_dict.bundles import FOLDER, LANGUAGES, bundled_path
from pickpocket_dict.folding import fold
from pickpocket_dict.image import entries, open_image
from pickpocket_dict.languages import about
from pickpocket_dict.recipes.kin import lemma_table
from pickpocket_dict.recipes.packages import Packages
from pickpocket_dict.recipes.usage import zipf
from pickpocket_dict.wordlist import fault

COMMONEST = 5000
ENGLISH_LEAD = 1.0  # on wordfreq's scale

Table = list[list[str]]


def inflected(table: Table, capitalised_nouns: bool) -> set[str]:
    forms = Counter(lemma for _, lemma in table)
    return {
        form.casefold()
        for form, lemma in table
        if (forms[lemma] > 1 if lemma.islower() else capitalised_nouns and forms[lemma] > 2)
    }


def names(table: Table) -> set[str]:
    return {form.casefold() for form, lemma in table if lemma[:1].isupper()}


def abbreviations(table: Table) -> set[str]:
    return {form.casefold() for form, lemma in table if lemma.isupper() or "." in lemma}


def real_words(packages: Packages, language: str, tables: dict[str, Table]) -> set[str]:
    nouns, own = about(language).capitalised_nouns, tables[language]
    witnesses = [tables[code] for code in tables if code != language] if nouns else [own]
    words = inflected(own, nouns).difference(abbreviations(own), *map(names, witnesses))
    here, english = zipf(packages, language), zipf(packages, "en")
    return {word for word in words if english.get(word, 0) - here.get(word, 0) < ENGLISH_LEAD}


def main() -> None:
    packages = Packages(Path(sys.argv[1] if sys.argv[1:] else "build/word-sources"))
    tables = {language: lemma_table(packages, language) for language in LANGUAGES}
    for language in LANGUAGES:
        lexicon, real = open_image(bundled_path(language)), real_words(packages, language, tables)
        folded = (fold(w, language, lexicon.own) for w in zipf(packages, language) if w in real)
        playable = dict.fromkeys(word for word in islice(folded, 2 * COMMONEST) if not fault(word))
        marks = {word: lexicon.lookup(word) for word in islice(playable, COMMONEST)}
        refused = [word for word in marks if not marks[word]]
        rare = [w for w in marks if marks[w] and not marks[w] & (EVERYDAY | OFFENSIVE)]
        for name, words in (("refused", refused), ("not everyday", rare)):
            print(f"{language}: {len(words) / len(marks):.2%} {name}: {' '.join(words[:60])}")
    english = dict(entries(open_image(bundled_path("en"))))
    meanings = definitions.read(FOLDER / "en.defs")
    for name, words in (
        ("everyday words", [word for word in english if english[word] & EVERYDAY]),
        ("words of 3 to 8 letters", [word for word in english if len(word) <= 8]),
        ("all words", list(english)),
    ):
        print(
            f"en: {sum(map(bool, map(meanings.explain, words))) / len(words):.1%} of {name} defined"
        )


if __name__ == "__main__":
    main()
