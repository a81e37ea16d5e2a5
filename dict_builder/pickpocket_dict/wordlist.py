"""Read a user's word list: the words that can be played, and an account of the rest."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.alphabet import is_letters
from pickpocket.lexicon.reader import MAGIC, MAX_LETTERS
from pickpocket_dict import containers, layouts
from pickpocket_dict.aside import Aside
from pickpocket_dict.folding import fold
from pickpocket_dict.languages import about
from pickpocket_dict.tables import Entry, share, spread
from pickpocket_dict.textfile import decode, is_unicode

MIN_LETTERS = 3
MAX_ENTRIES = 4_000_000
NAME = "capitalised, so taken as names (--keep-capitals keeps them)"
ABBREVIATION = "in capitals, so taken as abbreviations (--keep-capitals keeps them)"
_EXAMPLES = 3
FOREIGN = "with letters that do not fold to A-Z"
_FAULTS = (
    (re.compile(r"\s"), "with a space (--column 1 takes the first word)"),
    (re.compile(r"\d"), "with a digit"),
    (re.compile(r"['’‘`´]"), "with an apostrophe"),
    (re.compile(r"[-‐‑–]"), "with a hyphen"),
    (re.compile(r"\W|_"), "with punctuation"),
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


def playable(
    entries: list[Entry],
    language: str,
    report: Report,
    *,
    own: str = "",
    keep_capitals: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> set[str]:
    """The folded words among one list's `entries`."""
    cases = _word_cases(entries, language)
    words: set[str] = set()
    capitalised: list[Entry] = []
    for done, (line, entry) in enumerate(entries):
        if progress and not done % 50_000:
            progress(done, len(entries))
        word = fold(entry, language, own)
        if reason := fault(word):
            report.skip(reason, entry, line)
        elif keep_capitals or _case(entry) in cases:
            words.add(word)
        else:
            capitalised.append((line, entry))
    for line, entry in capitalised:
        if fold(entry, language, own) not in words:
            report.skip(ABBREVIATION if _case(entry) == "upper" else NAME, entry, line)
    return words


def check_alphabet(entries: list[Entry], language: str, name: str) -> None:
    """Refuse a list in another alphabet, which would otherwise be built from its Latin strays."""
    sample = [entry for _, entry in spread(entries) if entry.isalpha()]
    foreign = [entry for entry in sample if fault(fold(entry, language)) == FOREIGN]
    if 2 * len(foreign) > len(sample):
        raise PickpocketError(
            f"{name}: {len(foreign) / len(sample):.0%} of its words are in an alphabet that the "
            f"tiles lack, such as {foreign[0][:45]}; only the Latin alphabet can be played"
        )


def merged(entries: list[Entry], words: set[str], language: str, own: str) -> list[list[str]]:
    """The groups of different words that the tiles spell alike, such as łaska and laska."""
    accented = {entry for _, entry in entries if not entry.isascii()}
    apart = about(language).apart
    if apart is None:
        apart = "".join(sorted({c for entry in accented for c in _composed(entry) if c > "~"}))
    if not set(apart) - set(own):
        return []
    doubtful = {fold(entry, language, own) for entry in accented} & words
    spellings: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for _, entry in entries:
        if (word := fold(entry, language, own)) in doubtful:
            spellings[word].setdefault(fold(entry, language, own + apart), entry)
    return [list(group.values()) for group in spellings.values() if len(group) > 1]


def _composed(entry: str) -> str:
    return unicodedata.normalize("NFC", entry.upper())


def _text(data: bytes, name: str, language: str, encoding: str | None) -> str:
    text = decode(data, name, encoding)
    if encoding or text.isascii():
        return text
    if not is_unicode(data):
        letters = [character for character in text[:20_000] if character.isalpha()]
        if not about(language).western or share(not c.isascii() for c in letters) > 0.6:
            raise PickpocketError(
                f"{name}: neither Unicode nor a Western code page; name its encoding with "
                "--encoding (such as cp1250), or save it as UTF-8"
            )
    elif "Ã" in text:  # UTF-8 that a spreadsheet opened as Windows-1252, and saved again
        with suppress(UnicodeError):
            return text.encode("cp1252").decode("utf-8")
    return text


def _limited(entries: Iterable[Entry], name: str) -> list[Entry]:
    found = list(islice(entries, MAX_ENTRIES + 1))
    if len(found) > MAX_ENTRIES:
        raise too_many(name)
    return found


def too_many(name: str) -> PickpocketError:
    return PickpocketError(f"{name}: past the limit of {MAX_ENTRIES:,} entries")


def read_entries(
    path: Path,
    language: str,
    report: Report,
    *,
    column: str | None = None,
    encoding: str | None = None,
) -> list[Entry]:
    """All that stands for a word in a list, as it is written there."""
    name = "standard input" if str(path) == "-" else str(path)
    data, affixes = containers.load(path)
    if data.startswith(MAGIC):
        raise PickpocketError(f"{name}: a dictionary image, not a list; start from it with --from")
    if affixes is not None:
        from pickpocket_dict.hunspell import Hunspell  # slow to import, and rarely needed

        return _limited(((0, word) for word in Hunspell(data, affixes, name).words()), name)
    text = _text(data, name, language, encoding)
    # Counting is quick, so a list that is far too long is refused before it is taken apart.
    if text.count("\n") > MAX_ENTRIES:
        text = re.sub(r"\n\n\n+", "\n\n", text)
        if text.count("\n") - text.count("\n\n") > MAX_ENTRIES + 100:
            raise too_many(name)
    if max(text.count(","), text.count(" ")) > MAX_ENTRIES * (text.count("\n") + 1):
        raise too_many(name)
    return _limited(layouts.entries(text, name, column, report), name)
