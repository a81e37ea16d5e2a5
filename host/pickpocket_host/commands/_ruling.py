"""`pickpocket dict root`: ask the referee."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import click

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.reader import Lexicon
from pickpocket.snaffle.roots import judge
from pickpocket_dict.folding import fold
from pickpocket_dict.image import open_image
from pickpocket_dict.roots import exceptions_for
from pickpocket_dict.textfile import line_batches
from pickpocket_host.commands._options import dictionary_options


def use_exceptions(lexicon: Lexicon, image: Path) -> None:
    """Have the referee use the exceptions that a device would have. Only `lookup` works after."""
    if exceptions := exceptions_for(image, lexicon.language):
        lexicon.path = str(exceptions.with_suffix(".ppd"))  # the referee looks beside this


def _pairs(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[str, Sequence[str]]]:
    """Each pair as it was typed, after the place that an error should name."""
    for number, line in lines:
        fields = re.findall(r"[^\s,;\"']+", line.partition("#")[0])
        if fields[2:] and ("\t" in line or fields[2].lower() in ("same", "different")):
            del fields[2:]
        is_header = number == 1 and [field.lower() for field in fields[:2]] == ["old", "new"]
        if fields and not is_header:
            yield f"standard input: line {number}: ", fields


@click.command()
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
        use_exceptions(lexicon, image)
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
