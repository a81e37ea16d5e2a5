"""`pickpocket puzzle`: lattices on paper, with a list's words hidden in them."""

import json
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from random import Random

import click

from pickpocket.errors import PickpocketError
from pickpocket.lattice.grid import MAX_SIZE, MIN_SIZE
from pickpocket.lexicon.alphabet import ALPHABET
from pickpocket.lexicon.reader import OFFENSIVE
from pickpocket_dict import letters, wordlist
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.image import entries, open_image
from pickpocket_dict.languages import about
from pickpocket_host.commands._options import language_code
from pickpocket_host.commands._progress import progress_bar
from pickpocket_host.files import replace_file
from pickpocket_host.puzzles.making import DEALT_SIZE, Maker, Puzzle
from pickpocket_host.puzzles.tracing import Unwanted

MAX_WORDS = 200
MAX_SHEETS = 500


def _note(text: str) -> None:
    click.echo(text, err=True)


def _read(path: Path, language: str, column: str | None, encoding: str | None) -> dict[str, str]:
    """Each word as the tiles spell it, and as a sheet is to show it."""
    report, name = wordlist.Report(language), wordlist.name_of(path)
    found = wordlist.read_entries(path, report, column=column, encoding=encoding)
    if len(found) > 10 * MAX_WORDS:  # too many even if most are repeated
        raise _too_many(name, len(found))
    words = wordlist.Words(report, about(language).own_letters, keep_capitals=True)
    words.take(found, name)
    if len(words.written) > MAX_WORDS:
        raise _too_many(name, len(words.written))
    for line in [*(f"Not hidden: {reason}" for reason in report.reasons()), *report.notes]:
        _note(line)
    shown = {}
    for word in words.written:
        written = ", ".join(unicodedata.normalize("NFC", each) for each in words.spellings(word))
        is_longer = len(word) != len(written.partition(",")[0])
        shown[word] = f"{written} ({word})" if is_longer else written
    return shown


def _too_many(name: str, count: int) -> PickpocketError:
    return PickpocketError(
        f"{name}: has {count:,} words, past the limit of {MAX_WORDS}; a lattice holds 20 to 40"
    )


def _check_words(words: list[str], unwanted: Unwanted) -> None:
    if refused := [word for word in words if word in unwanted.words]:
        masked = ", ".join(word[0] + "*" * (len(word) - 2) + word[-1] for word in refused)
        raise PickpocketError(f"no sheet may hold a rude word; take {masked} out of the list")
    if holders := [word for word in words if unwanted.within(word)]:
        _note(
            f"A sharp-eyed pupil may spot a rude word inside {', '.join(holders)}, read forwards "
            "or backwards. The sheets hold no other."
        )


def _check_output(output: Path) -> None:
    if not output.parent.is_dir():
        raise PickpocketError(f"{output}: there is no folder {output.parent}")
    if output.is_file():
        with output.open("rb") as file:
            if file.read(5) not in (b"%PDF-", b""):
                raise PickpocketError(f"{output}: exists and is not a PDF; choose another name")


def _puzzles(
    words: list[str], language: str, size: int | None, count: int, seed: int | None
) -> list[Puzzle]:
    made: list[Puzzle] = []
    with ExitStack() as stack:
        if words and language not in LANGUAGES:
            own = about(language).own_letters
            counted = letters.frequencies(dict.fromkeys(words, 0), own)
            frequencies, unwanted = dict(zip(ALPHABET + own, counted, strict=True)), Unwanted([])
            _note(f"No offensive words are known in {language}, so none could be kept out.")
        else:
            lexicon = stack.enter_context(closing(open_image(bundled_path(language))))
            frequencies = dict(zip(lexicon.alphabet, lexicon.frequencies, strict=True))
            unwanted = Unwanted(word for word, marks in entries(lexicon) if marks & OFFENSIVE)
        _check_words(words, unwanted)
        progress = stack.enter_context(progress_bar("Making sheets"))

        def busy(percent: int) -> None:
            progress(100 * len(made) + percent, 100 * count)

        maker = Maker(frequencies, unwanted, Random(seed), busy)
        endless: Iterator[Puzzle] = (
            maker.hiding(words, size) if words else maker.dealing(lexicon, size or DEALT_SIZE)
        )
        for puzzle in islice(endless, count):
            made.append(puzzle)
    return made


@click.command()
@click.option(
    "--words",
    "path",
    metavar="LIST",
    type=click.Path(path_type=Path),
    help="The words to hide, in any form that `dict build` reads. Without it, lattices are dealt.",
)
@click.option(
    "-o",
    "--output",
    metavar="PDF",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write, such as sheets.pdf.",
)
@click.option(
    "--count",
    metavar="N",
    type=click.IntRange(1, MAX_SHEETS),
    default=1,
    help="How many different sheets.  [default: 1]",
)
@click.option(
    "--size",
    metavar="N",
    type=click.IntRange(MIN_SIZE, MAX_SIZE),
    help=f"Tiles in a row.  [default: the smallest that will do; {DEALT_SIZE} if dealt]",
)
@click.option("--language", metavar="L", default="en", help="The words' language.  [default: en]")
@click.option("--lengths", is_flag=True, help="Print only the words' lengths on the sheets.")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
    help="The pages' size. Either prints whole on the other.",
)
@click.option("--seed", metavar="N", type=int, help="The same seed gives the same sheets.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON; then -o is not needed.")
@click.option("--column", metavar="C", help="Where a table has its words: a label, number or all.")
@click.option("--encoding", metavar="E", help="The list's encoding, if it is misjudged.")
def command(
    path: Path | None,
    output: Path | None,
    count: int,
    size: int | None,
    language: str,
    lengths: bool,
    paper: str,
    seed: int | None,
    as_json: bool,
    column: str | None,
    encoding: str | None,
) -> None:
    """Print lattices on paper, with your words hidden in them.

    Example: pickpocket puzzle --words spelling.txt --count 25 -o sheets.pdf
    """
    if output:
        _check_output(output)
    elif not as_json:
        raise PickpocketError("name the file to write, as in -o sheets.pdf, or give --json")
    language = language_code(language)
    shown = _read(path, language, column, encoding) if path else {}
    puzzles = _puzzles(list(shown), language, size, count, seed)
    if output:
        from pickpocket_host.puzzles.printing import pdf_of  # slow to import

        shown = shown or {word: word for puzzle in puzzles for word in puzzle.paths}
        replace_file(output, pdf_of(puzzles, shown, language, paper, lengths))
        side, sheets = puzzles[0].size, "1 sheet" if count == 1 else f"{count} sheets"
        pages = "page 1" if count == 1 else f"pages 1 to {count}"
        click.echo(f"{output}: {sheets} of {side}x{side} on {pages}, then the answers", err=as_json)
    if as_json:
        fields = [
            {"size": each.size, "letters": each.letters, "code": each.code}
            | {"words": list(each.paths), "paths": list(each.paths.values())}
            for each in puzzles
        ]
        click.echo(json.dumps({"puzzles": fields}))
