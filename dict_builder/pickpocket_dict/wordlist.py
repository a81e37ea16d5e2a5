"""Read a user's word list: the words that can be played, and an account of the rest."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.alphabet import is_letters
from pickpocket.lexicon.reader import MAGIC, MAX_LETTERS
from pickpocket_dict import accents, containers, layouts
from pickpocket_dict.aside import Aside
from pickpocket_dict.folding import fold
from pickpocket_dict.languages import about
from pickpocket_dict.tables import Entry, share, spread
from pickpocket_dict.textfile import decode

MIN_LETTERS = 3
MAX_ENTRIES = 8_000_000  # Polish, with all its forms, has 4.3 million
NAME = "capitalised, so taken as names (--keep-capitals keeps them)"
ABBREVIATION = "in capitals, so taken as abbreviations (--keep-capitals keeps them)"
_EXAMPLES = 3
FOREIGN = "with letters that do not fold to A-Z"
_SPACE, _DIGIT, _PUNCTUATION = "with a space", "with a digit", "with punctuation"
_FAULTS = (
    (re.compile(r"\s"), _SPACE),
    (re.compile(r"\d"), _DIGIT),
    (re.compile(r"['’‘`´]"), "with an apostrophe"),
    (re.compile(r"[-‐‑–]"), "with a hyphen"),
    (re.compile(r"\W|_"), _PUNCTUATION),
)


@dataclass
class Report(Aside):
    """What was skipped and why."""

    skipped: Counter[str] = field(default_factory=Counter)
    examples: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def skip(self, reason: str, entry: str, line: int = 0) -> None:
        self.skipped[reason] += 1
        if len(self.examples[reason]) < _EXAMPLES:
            shown = "".join(c if c.isprintable() else " " for c in entry[:45])
            shown += "…" * (len(entry) > 45)
            self.examples[reason].append(f"{shown} (line {line})" if line else shown)

    def reasons(self) -> list[str]:
        return [
            f"{count:,} {reason}: {', '.join(self.examples[reason])}"
            for reason, count in self.skipped.most_common()
        ]


def fault(word: str) -> str | None:
    """Why a folded entry cannot be played, if it cannot."""
    if not (word.isalpha() and is_letters(word)):
        faults = (reason for pattern, reason in _FAULTS if pattern.search(word))
        return next(faults, FOREIGN)
    if len(word) < MIN_LETTERS:
        return f"shorter than {MIN_LETTERS} letters"
    return f"longer than {MAX_LETTERS} letters" if len(word) > MAX_LETTERS else None


def _case(entry: str) -> str:
    if entry.islower():
        return "lower"
    entry = entry.replace("ß", "")  # a list in capitals often keeps it
    if entry.isupper():
        return "upper"
    return "title" if entry[2 if entry[:2] == "IJ" else 1 :].islower() else "inner"


def _word_cases(entries: list[Entry], language: str) -> set[str]:
    """The letter cases in which this list writes ordinary words."""
    sample = [entry for _, entry in spread(entries)]
    cases = Counter(_case(entry) for entry in sample if not fault(fold(entry, language)))
    # A few strays do not turn a list in capitals into a list of names.
    if cases["lower"] > 0.05 * cases.total():
        return {"lower", "title"} if about(language).capitalised_nouns else {"lower"}
    return {"lower", "title"} if cases["title"] > cases["upper"] else {"lower", "title", "upper"}


class Words:
    """The playable words of some lists, folded, each with the way that it was first written."""

    def __init__(self, report: Report, own: str = "", keep_capitals: bool = False) -> None:
        self.written: dict[str, str] = {}
        self._report, self._own, self._keep_capitals = report, own, keep_capitals
        self._others: defaultdict[str, list[str]] = defaultdict(list)

    def take(
        self, entries: list[Entry], name: str, progress: Callable[[int, int], None] | None = None
    ) -> None:
        """Add one list's entries. A list that has no usable word is refused."""
        report, language, own = self._report, self._report.language, self._own
        cases = _word_cases(entries, language)
        capitalised: list[Entry] = []
        usable = False
        for done, (line, entry) in enumerate(entries):
            if progress and not done % 50_000:
                progress(done, len(entries))
            word = fold(entry, language, own)
            if reason := fault(word):
                report.skip(reason, entry, line)
            elif self._keep_capitals or _case(entry) in cases:
                usable = True
                if self.written.setdefault(word, entry) != entry:
                    self._others[word].append(entry)
            else:
                capitalised.append((line, entry))
        for line, entry in capitalised:
            if fold(entry, language, own) not in self.written:
                report.skip(ABBREVIATION if _case(entry) == "upper" else NAME, entry, line)
        if not usable:
            why = f"skipped {report.reasons()[0]}" if report.skipped else "it is empty"
            raise PickpocketError(f"{name}: no usable words; {why if entries else 'it is empty'}")
        if len(self.written) > MAX_ENTRIES:
            raise too_many("the lists together")

    def spellings(self, word: str) -> list[str]:
        """The ways in which `word` was written, other than in capitals or not."""
        ways: dict[str, str] = {}
        for entry in (self.written[word], *self._others.get(word, ())):
            key = unicodedata.normalize("NFC", entry)
            if self._report.language in ("tr", "az"):
                key = key.replace("I", "ı").replace("İ", "i")
            ways.setdefault(key.casefold(), entry)
        return list(ways.values())

    def merged(self, kept: Container[str]) -> list[list[str]]:
        """The groups of different words that the tiles spell alike, such as łaska and laska."""
        language = self._report.language
        groups = [self.spellings(word) for word in self._others if word in kept]
        if (apart := about(language).apart) is not None:  # other accents make no other word
            groups = [
                list({fold(entry, language, self._own + apart): entry for entry in group}.values())
                for group in groups
            ]
        return [group for group in groups if len(group) > 1]


def _check_form(entries: list[Entry], language: str, name: str, column: str | None) -> None:
    """Refuse what would otherwise be built from the few strays that happen to be words."""
    sample = [(line, entry, fault(fold(entry, language))) for line, entry in spread(entries)]
    words = [(entry, why) for _, entry, why in sample if entry.isalpha()]
    foreign = [entry for entry, why in words if why == FOREIGN]
    if 2 * len(foreign) > len(words):
        raise PickpocketError(
            f"{name}: {len(foreign) / len(words):.0%} of its words are in an alphabet that the "
            f"tiles lack, such as {foreign[0][:45]}; only the Latin alphabet can be played"
        )
    long = [entry.upper() for entry, _ in words if len(entry) > 4]
    if not column and len(long) > 2 and share(list(each) == sorted(each) for each in long) > 0.9:
        raise PickpocketError(
            f"{name}: its entries look like alphagrams, such as {long[0][:45]}; say which "
            "--column has the words (--column 1 takes these)"
        )
    odd = [(at, entry) for at, entry, why in sample if why in (_SPACE, _DIGIT, _PUNCTUATION)]
    if 2 * len(odd) > len(sample) and not column:
        line, entry = odd[len(odd) // 2]
        raise PickpocketError(
            f"{name}{f':{line}' if line else ''}: {len(odd) / len(sample):.0%} of its entries are "
            f"not single words, such as {entry[:45]!r}; save it with one word a line, or say "
            "which --column has the words"
        )


def _limited(entries: Iterable[Entry], name: str) -> list[Entry]:
    found = list(islice(entries, MAX_ENTRIES + 1))
    if len(found) > MAX_ENTRIES:
        raise too_many(name)
    return found


def too_many(name: str) -> PickpocketError:
    return PickpocketError(f"{name}: past the limit of {MAX_ENTRIES:,} entries")


def name_of(path: Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def _entries(path: Path, report: Report, column: str | None, encoding: str | None) -> list[Entry]:
    name = name_of(path)
    data, affixes = containers.load(path)
    if data.startswith(MAGIC):
        raise PickpocketError(f"{name}: a dictionary image, not a list; start from it with --from")
    if affixes is not None:
        from pickpocket_dict.hunspell import Hunspell  # slow to import, and rarely needed

        return _limited(((0, word) for word in Hunspell(data, affixes, name).words()), name)
    # Counting is quick, so a list that is far too long is refused before it is taken apart.
    # Twice the limit leaves room for a blank line after each word.
    lines = max(data.count(b"\n"), data.count(b"\r"))
    if lines > 2 * MAX_ENTRIES + 100 or (
        max(map(data.count, b", ;\t|")) > MAX_ENTRIES * (lines + 1)
    ):
        raise too_many(name)
    text = decode(data, name, encoding) if encoding else accents.text_of(data, name, report)
    del data
    if text.count("\n") - text.count("\n\n") > MAX_ENTRIES + 100:
        raise too_many(name)
    return _limited(layouts.entries(text, name, column, report), name)


def read_entries(
    path: Path, report: Report, *, column: str | None = None, encoding: str | None = None
) -> list[Entry]:
    """All that stands for a word in a list, as it is written there."""
    try:
        entries = _entries(path, report, column, encoding)
    except MemoryError:
        entries = None  # the error holds on to what was read
    if entries is None:
        raise PickpocketError(f"{name_of(path)}: too large for this computer's free memory")
    _check_form(entries, report.language, name_of(path), column)
    return entries
