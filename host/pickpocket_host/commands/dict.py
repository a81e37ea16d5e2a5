"""`pickpocket dict`: build dictionary images, and look into them."""

import json
import os
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import click
from tqdm import tqdm

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.alphabet import is_letters
from pickpocket.lexicon.reader import EVERYDAY, MAGIC, MAX_LETTERS, OFFENSIVE, Lexicon
from pickpocket.snaffle.roots import judge
from pickpocket_dict import wordlist
from pickpocket_dict.build import Draft, save
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.folding import fold
from pickpocket_dict.image import entries, open_image
from pickpocket_dict.languages import about
from pickpocket_dict.pack import check_own_letters
from pickpocket_dict.roots import exceptions_for
from pickpocket_dict.textfile import line_batches
from pickpocket_dict.wordlist import MIN_LETTERS, Report
from pickpocket_host.commands import _defining
from pickpocket_host.commands._options import dictionary_options, language_code

MARKS = {"everyday": EVERYDAY, "offensive": OFFENSIVE}


@click.group("dict")
def command() -> None:
    """Build dictionaries, and look into them."""


command.add_command(_defining.define)


@contextmanager
def _progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on stderr, which appears only once the work has taken a while."""
    shape = "{desc} {percentage:3.0f}% |{bar}| {elapsed}"
    interval = 0.2 if sys.stderr.isatty() else 5
    with tqdm(desc=doing, delay=2, leave=False, mininterval=interval, bar_format=shape) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show


def _named_words(values: Sequence[str], option: str, draft: Draft, report: Report) -> set[str]:
    """The words that an option names: on the command line, or in a list file."""
    words: set[str] = set()
    language, own = draft.language, draft.own
    for value in values:
        if re.search(r"[./\\]", value):
            found = wordlist.read_entries(Path(value), language, report)
            words |= wordlist.playable(found, language, report, own=own, keep_capitals=True)
            continue
        for entry in value.replace(",", " ").split():
            if reason := wordlist.fault(word := fold(entry, language, own)):
                raise PickpocketError(f"{option} {entry}: a word {reason} cannot be listed")
            words.add(word)
    return words


def _image_named(base: str) -> Path:
    is_file = Path(base).is_file() or re.search(r"[./\\]", base)
    return bundled_path(language_code(base)) if base in LANGUAGES or not is_file else Path(base)


def _starting_point(base: str | None, language: str | None, letters: str | None) -> Draft:
    own = None if letters is None else _own_letters(letters)
    if base is None:
        language = language or "en"
        return Draft(language, own=about(language).own_letters if own is None else own)
    draft = Draft.from_image(_image_named(base))
    if language not in (None, draft.language):
        raise PickpocketError(f"--from {base} is in {draft.language}, but --language is {language}")
    if own not in (None, draft.own):
        raise PickpocketError(
            f"--from {base} is spelled with {draft.own or 'A to Z alone'}, which --letters "
            "cannot change; build it again from its lists"
        )
    return draft


def _own_letters(typed: str) -> str:
    if typed.lower() == "none":
        return ""
    own = re.sub(r"[\s,]", "", unicodedata.normalize("NFC", typed.upper()))
    check_own_letters(own)
    return own


def _note_merges(groups: list[list[str]], draft: Draft, path: Path, report: Report) -> None:
    if not groups:
        return
    examples = "; ".join(" and ".join(group) for group in groups[:3])
    lost = sum(map(len, groups)) - len(groups)
    note = f"{path}: {lost:,} merged with another word that the tiles spell alike: {examples}"
    apart = about(draft.language).apart
    if apart and is_letters(apart):
        note += f" (--letters {apart} keeps them apart)"
    report.notes.append(note)


def _check_output(output: Path) -> None:
    """Fail before the long work rather than after it, and never write over somebody's list."""
    if not output.parent.is_dir():
        raise PickpocketError(f"{output}: there is no folder {output.parent}")
    if output.is_file() and output.suffix != ".ppd":
        with output.open("rb") as file:
            if file.read(len(MAGIC)) not in (MAGIC, b""):
                raise PickpocketError(f"{output}: exists and is not an image; choose another name")


def _lists(paths: Sequence[Path]) -> list[Path]:
    """Each list once; an .aff file stands for its .dic."""
    named = (path.with_suffix(".dic") if path.suffix == ".aff" else path for path in paths)
    return list(dict.fromkeys(named))


def _words_option(name: str, does: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(name, multiple=True, metavar="WORDS", help=does)


@command.command()
@click.argument("lists", metavar="[LIST]...", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    metavar="IMAGE",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The image to write, such as mine.ppd.",
)
@click.option("--language", metavar="L", help="Sets how spelling folds.  [default: en]")
@click.option(
    "--letters",
    metavar="LETTERS",
    help="Up to four letters beyond A to Z, such as ÆØÅ, or none.  [default: the language's]",
)
@click.option("--from", "base", metavar="L|IMAGE", help="Start from a bundle or an image.")
@_words_option("--add", "Add words.")
@_words_option("--remove", "Remove words.")
@_words_option("--everyday", "Mark words as everyday ones, which hints lead with.")
@_words_option("--offensive", "Mark words that the device is not to show or suggest.")
@click.option(
    "--max-length",
    metavar="N",
    type=click.IntRange(MIN_LETTERS, MAX_LETTERS),
    help="Leave out words of more than N letters.",
)
@click.option(
    "--unmarked", is_flag=True, help="Leave out the built-in offensive and everyday marks."
)
@click.option("--keep-capitals", is_flag=True, help="Keep names and abbreviations.")
@click.option("--column", metavar="C", help="Where a table has its words: a label, number or all.")
@click.option("--encoding", metavar="E", help="For lists in neither Unicode nor Windows-1252.")
def build(
    lists: Sequence[Path],
    output: Path,
    language: str | None,
    letters: str | None,
    base: str | None,
    max_length: int | None,
    unmarked: bool,
    keep_capitals: bool,
    column: str | None,
    encoding: str | None,
    **edits: Sequence[str],
) -> None:
    """Pack word lists into a dictionary image.

    A LIST is text, CSV, Excel, JSON or a hunspell .dic, compressed or not; - is standard input.
    Its definitions, if it has any, go into a .defs file beside the image.
    WORDS is words parted by commas, or a list whose name holds a dot or a slash.
    """
    if not (lists or base or edits["add"]):
        raise PickpocketError("name a word list, or a dictionary to start --from")
    _check_output(output)
    draft = _starting_point(base, language and language_code(language), letters)
    report = Report()
    named = {
        option: _named_words(values, f"--{option}", draft, report)
        for option, values in edits.items()
    }
    for path in _lists(lists):
        with _progress(f"Reading {path.name}") as progress:
            found = wordlist.read_entries(
                path, draft.language, report, column=column, encoding=encoding
            )
            wordlist.check_alphabet(found, draft.language, str(path))
            words = wordlist.playable(
                found,
                draft.language,
                report,
                own=draft.own,
                keep_capitals=keep_capitals,
                progress=progress,
            )
        if not words:
            why = f"skipped {report.reasons()[0]}" if found else "it is empty"
            raise PickpocketError(f"{path}: no usable words; {why}")
        draft.add(words)
        _note_merges(wordlist.merged(found, words, draft.language, draft.own), draft, path, report)
        del found, words
        if len(draft.words) > wordlist.MAX_ENTRIES:
            raise wordlist.too_many("the lists together")

    draft.add(named["add"])
    for option in ("remove", *MARKS):
        if absent := sorted(named[option] - draft.words.keys()):
            report.notes.append(f"--{option}: {len(absent):,} not listed: {', '.join(absent[:3])}")
    if unmarked:
        draft.mark(list(draft.words), 0)
    for option, mark in MARKS.items():
        draft.mark(named[option], mark)
    draft.remove(named["remove"])
    length = min(max_length or MAX_LETTERS, draft.complete_to or MAX_LETTERS)
    for word in draft.cut(length):
        report.skip(f"longer than {length} letters", word)

    with _progress("Packing") as progress:
        image = draft.pack(progress)
    meanings = _defining.gather(draft, report.meanings, _image_named(base) if base else None)
    save(image, output)
    report.notes += _defining.save_beside(meanings, output, draft)
    count = len(draft.words)
    click.echo(f"{output}: {count:,} word{'s' * (count != 1)} in {len(image):,} bytes")
    if skipped := report.skipped.total():
        click.echo(f"Skipped {skipped:,} {'entry' if skipped == 1 else 'entries'}:")
    for line in ["  " + reason for reason in report.reasons()] + report.notes:
        click.echo(line)


def _image_argument(function: Callable[..., None]) -> Callable[..., None]:
    return click.argument("path", metavar="[IMAGE]", required=False, type=Path)(function)


@command.command()
@_image_argument
@dictionary_options
@click.option("--only", type=click.Choice(list(MARKS)), help="Just the words with this mark.")
def dump(path: Path | None, image: Path, only: str | None) -> None:
    """Print every word, in order, one a line."""
    with closing(open_image(path or image)) as lexicon:
        words = (word for word, marks in entries(lexicon) if not only or marks & MARKS[only])
        sys.stdout.writelines(word + "\n" for word in words)


@command.command()
@_image_argument
@dictionary_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the letter frequencies.")
def info(path: Path | None, image: Path, as_json: bool) -> None:
    """Say what a dictionary holds."""
    path = path or image
    with closing(open_image(path)) as lexicon:
        marked = Counter(marks & (EVERYDAY | OFFENSIVE) for _, marks in entries(lexicon))
        facts = {
            "language": lexicon.language,
            "words": lexicon.words,
            **{name: marked[mark] for name, mark in MARKS.items()},
            "longest": lexicon.longest,
            "complete_to": lexicon.complete_to or None,
            "bytes": os.path.getsize(path),
        }
        if lexicon.own:
            facts["own_letters"] = lexicon.own
        frequencies = dict(zip(lexicon.alphabet, lexicon.frequencies, strict=True))
    if as_json:
        click.echo(json.dumps({**facts, "frequencies": frequencies}))
        return
    for name, value in facts.items():
        shown = f"{value:,}" if isinstance(value, int) else value or "any length"
        click.echo(f"{name.replace('_', ' '):12}{shown}")


@command.command()
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@dictionary_options
@click.pass_context
def check(ctx: click.Context, words: Sequence[str], image: Path) -> None:
    """Look words up; - reads them from standard input. Exits with 1 unless all are listed."""
    typed: Iterable[str] = words
    if list(words) == ["-"]:
        batches = line_batches(sys.stdin.buffer, "standard input")
        typed = (word for lines in batches for _, line in lines for word in line.split())
    all_listed = True
    with closing(open_image(image)) as lexicon:
        for entry in typed:
            word = fold(entry.strip(), lexicon.language, lexicon.own)
            marks = 0 if wordlist.fault(word) else lexicon.lookup(word)
            if marks:
                verdict = ", ".join(["listed", *(name for name in MARKS if marks & MARKS[name])])
            elif 0 < lexicon.complete_to < len(word):
                verdict = f"not listed (this dictionary stops at {lexicon.complete_to} letters)"
            else:
                verdict = "not listed"
            all_listed &= bool(marks)
            click.echo(f"{word.encode(errors='replace').decode()} {verdict}")
    if not all_listed:
        ctx.exit(1)


def _pairs(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[str, Sequence[str]]]:
    """Each pair as it was typed, after the place that an error should name."""
    for number, line in lines:
        fields = re.findall(r"[^\s,;\"']+", line.partition("#")[0])
        if fields[2:] and ("\t" in line or fields[2].lower() in ("same", "different")):
            del fields[2:]
        is_header = number == 1 and [field.lower() for field in fields[:2]] == ["old", "new"]
        if fields and not is_header:
            yield f"standard input: line {number}: ", fields


@command.command()
@click.argument("words", metavar="OLD NEW", nargs=-1, required=True)
@dictionary_options
@click.option("--why", is_flag=True, help="Add the referee's reason.")
def root(words: Sequence[str], image: Path, why: bool) -> None:
    """Say whether two words have the same root, or different ones.

    With - it reads a pair from each line of standard input, and ignores a label after it.
    """
    batches: Iterable[Iterable[tuple[str, Sequence[str]]]] = [[("", words)]]
    if list(words) == ["-"]:
        batches = map(_pairs, line_batches(sys.stdin.buffer, "standard input"))
    with closing(open_image(image)) as lexicon:
        if exceptions := exceptions_for(image, lexicon.language):
            lexicon.path = str(exceptions.with_suffix(".ppd"))  # the referee looks beside this
        for batch in batches:
            sys.stdout.writelines([_ruling(place, pair, lexicon, why) for place, pair in batch])


def _ruling(place: str, pair: Sequence[str], lexicon: Lexicon, why: bool) -> str:
    if len(pair) != 2:
        raise PickpocketError(f"{place}give two words, the old one and the new one")
    folded = [fold(entry.strip(), lexicon.language, lexicon.own) for entry in pair]
    for entry, word in zip(pair, folded, strict=True):
        if not (word.isalpha() and lexicon.spells(word)):
            raise PickpocketError(f"{place}{entry!r} cannot be spelled with the tiles")
    old, new = sorted(folded, key=len)
    same, reason, detail = judge(old, new, lexicon)
    answer = "same" if same else "different"
    return (f"{answer} {reason} {detail}".rstrip() if why else answer) + "\n"
