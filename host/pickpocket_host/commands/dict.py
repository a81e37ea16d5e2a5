"""`pickpocket dict`: build dictionary images, and look into them."""

import json
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import click

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE, Lexicon
from pickpocket.snaffle.roots import judge
from pickpocket_dict import wordlist
from pickpocket_dict.folding import fold
from pickpocket_dict.image import entries, open_image
from pickpocket_dict.roots import exceptions_for
from pickpocket_dict.textfile import line_batches
from pickpocket_host.commands import _building, _defining
from pickpocket_host.commands._building import MARKS
from pickpocket_host.commands._options import dictionary_options


@click.group("dict")
def command() -> None:
    """Build dictionaries, and look into them."""


command.add_command(_building.build)
command.add_command(_defining.define)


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
