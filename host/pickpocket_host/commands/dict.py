"""`pickpocket dict`: build dictionary images, and look into them."""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path

import click

from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE
from pickpocket_dict import wordlist
from pickpocket_dict.folding import fold
from pickpocket_dict.image import entries, open_image
from pickpocket_dict.textfile import line_batches
from pickpocket_host.commands import _building, _defining, _finding, _ruling
from pickpocket_host.commands._building import MARKS
from pickpocket_host.commands._options import dictionary_options


@click.group("dict")
def command() -> None:
    """Build dictionaries, and look into them."""


command.add_command(_building.build)
command.add_command(_defining.define)
command.add_command(_finding.find)
command.add_command(_ruling.root)


def _image_argument(function: Callable[..., None]) -> Callable[..., None]:
    return click.argument("path", metavar="[IMAGE]", required=False, type=Path)(function)


@command.command()
@_image_argument
@dictionary_options
@click.option(
    "--only",
    type=click.Choice(list(MARKS)),
    help="Just the words with this mark. The offensive ones are those that Family refuses.",
)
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
