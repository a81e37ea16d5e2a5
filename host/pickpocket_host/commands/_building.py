"""`pickpocket dict build`: word lists in, a dictionary image out."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.alphabet import is_letters
from pickpocket.lexicon.reader import EVERYDAY, MAGIC, MAX_LETTERS, OFFENSIVE
from pickpocket_dict import wordlist
from pickpocket_dict.build import Draft, save
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.folding import fold
from pickpocket_dict.languages import about
from pickpocket_dict.pack import check_own_letters
from pickpocket_dict.wordlist import MIN_LETTERS, Report, Words
from pickpocket_host.commands import _defining
from pickpocket_host.commands._options import language_code
from pickpocket_host.commands._progress import progress_bar

MARKS = {"everyday": EVERYDAY, "offensive": OFFENSIVE}


def _named_words(values: Sequence[str], option: str, draft: Draft, report: Report) -> set[str]:
    """The words that an option names: on the command line, or in a list file."""
    words: set[str] = set()
    language, own = draft.language, draft.own
    for value in values:
        if re.search(r"[./\\]", value):
            listed = Words(report, own, keep_capitals=True)
            if found := wordlist.read_entries(Path(value), report):
                listed.take(found, value)
            words.update(listed.written)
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


def _note_merges(groups: list[list[str]], draft: Draft, report: Report) -> None:
    if not groups:
        return
    examples = "; ".join(" and ".join(group) for group in groups[:3])
    lost = sum(map(len, groups)) - len(groups)
    note = f"{lost:,} merged with another word that the tiles spell alike: {examples}"
    apart = about(draft.language).apart
    if apart and is_letters(apart):
        note += f" (--letters {apart} keeps them apart)"
    report.notes.append(note)


def _note_marks(draft: Draft, report: Report) -> None:
    marks = set(draft.words.values())
    if EVERYDAY not in marks:
        report.notes.append(
            "No word is marked as everyday, so hints and the computer's easy levels use rare "
            "words as readily as common ones (--everyday marks some)."
        )
    if OFFENSIVE not in marks and draft.language not in LANGUAGES:
        report.notes.append(
            "No word is marked as offensive, so the Family setting hides none, and the device "
            "may show or play any (--offensive marks some)."
        )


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


@click.command()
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
@click.option("--encoding", metavar="E", help="The lists' encoding, if it is misjudged.")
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
    report = Report(draft.language)
    named = {
        option: _named_words(values, f"--{option}", draft, report)
        for option, values in edits.items()
    }
    words = Words(report, draft.own, keep_capitals)
    for path in _lists(lists):
        with progress_bar(f"Reading {path.name}") as progress:
            found = wordlist.read_entries(path, report, column=column, encoding=encoding)
            words.take(found, wordlist.name_of(path), progress)
            del found

    new = [word for word in (*words.written, *named["add"]) if word not in draft.words]
    draft.add(new)
    draft.mark_as_bundled(new)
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
    _note_merges(words.merged(draft.words), draft, report)
    _note_marks(draft, report)
    del words, new

    with progress_bar("Packing") as progress:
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
