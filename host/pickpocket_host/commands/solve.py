"""`pickpocket solve`: every word on a lattice."""

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from itertools import groupby
from math import isqrt
from pathlib import Path
from typing import Any

import click

from pickpocket.errors import PickpocketError
from pickpocket.lattice.deal import from_code, spelled_code
from pickpocket.lattice.grid import MAX_SIZE, MIN_SIZE, Grid, points
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE, ImageError, Lexicon
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.folding import fold
from pickpocket_dict.image import cache_size, open_image
from pickpocket_dict.languages import about
from pickpocket_dict.textfile import line_batches
from pickpocket_host.commands._options import dictionary_options, runtime_option
from pickpocket_host.emulator.onboard.solve import answers
from pickpocket_host.emulator.unix import MicroPython, micropython

_BETWEEN_ROWS = re.compile(r"[\s/,;|]+")
_SQUARES = {size * size for size in range(MIN_SIZE, MAX_SIZE + 1)}


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@dataclass(frozen=True)
class _Request:
    lexicon: Lexicon
    size: int | None
    min_length: int
    qu: bool
    coded: bool
    listed: bool

    def lattice(self, typed: str) -> str:
        """A letter for every tile, from letters as a person types them."""
        lexicon = self.lexicon
        text = fold(typed, lexicon.language, lexicon.own)
        if not self.size and len(text) in _SQUARES and text.isalpha() and lexicon.spells(text):
            return text
        rows = _BETWEEN_ROWS.sub(" ", text).split()
        letters = "".join(rows)
        if strangers := [letter for letter in letters if letter not in lexicon.alphabet]:
            own = "".join(f" or {letter}" for letter in lexicon.own)
            raise PickpocketError(f"{strangers[0]!r} is not a letter from A to Z{own}")
        if not letters:
            raise PickpocketError("no letters were given")
        if self.coded or not (self.size or len(letters) in _SQUARES):
            grid = from_code(letters)
            # One slip in 26 passes a code's check, so a short code is believed only with --code.
            is_dealt = grid and spelled_code(grid) != letters
            if grid and (self.coded or is_dealt or len(letters) > grid.size**2):
                return self._opened(grid)
            if self.coded:
                raise PickpocketError(f"{letters} is no lattice's code; check each letter")
        full = {self.size * self.size} if self.size else _SQUARES
        if self.qu and len(letters) not in full:  # a die that reads Qu was typed as it reads
            shorter = [row.replace("QU", "Q") for row in rows]
            if len("".join(shorter)) in full:
                rows, letters = shorter, "".join(shorter)
        size = self.size or isqrt(len(letters))
        if not self.size and len(letters) not in full:
            raise PickpocketError(
                f"{_counted(len(letters), 'letter')} cannot make a square of {MIN_SIZE} to "
                f"{MAX_SIZE} tiles a row, nor are they a code; with --size, letters that run out "
                "are repeated"
            )
        if len(letters) > size * size:
            raise PickpocketError(f"{len(letters)} letters are too many for {size * size} tiles")
        if len(rows) == size and len(letters) == size * size:
            for row in rows:
                if len(row) != size:
                    raise PickpocketError(f"the row {row} does not have {size} letters")
        return Grid(letters, size).letters

    def _opened(self, grid: Grid) -> str:
        if not self.lexicon.spells(grid.letters):
            raise PickpocketError("that code is for another language; give its --language")
        if grid.qu and not self.qu:
            raise PickpocketError("that code's lattice reads Q as QU; add --qu")
        return grid.letters

    def batches_from_stdin(self) -> Iterator[list[str]]:
        for lines in line_batches(sys.stdin.buffer, "stdin"):
            batch = []
            for number, line in lines:
                if typed := line.partition("#")[0].strip():
                    try:
                        batch.append(self.lattice(typed))
                    except PickpocketError as error:
                        raise PickpocketError(f"stdin, line {number}: {error}") from None
            yield batch

    def answers(self, lattices: list[str], interpreter: MicroPython | None) -> Iterator[str]:
        if not (interpreter and lattices):
            yield from answers(self.lexicon, lattices, self.min_length, self.qu, self.listed)
            return
        path = self.lexicon.path
        numbers = cache_size(path), self.min_length, int(self.qu), int(self.listed)
        interpreter = replace(interpreter, heap=interpreter.heap + numbers[0])
        code = "from pickpocket_host.emulator.onboard.solve import main; main()"
        at_once = 50 if self.listed else 20_000  # what its heap has room for
        for start in range(0, len(lattices), at_once):
            batch = "\n".join(lattices[start : start + at_once])
            printed = interpreter.run(code, path, *map(str, numbers), stdin=batch)
            if printed.startswith("!"):
                raise ImageError(path, printed[1:].strip())
            yield from printed.splitlines()


def _solution(letters: str, answer: str) -> dict[str, Any]:
    totals, *found = (part.split() for part in answer.split(","))
    words = []
    for word, marks, *path in found:
        entry = {"word": word, "points": points(len(word)), "path": list(map(int, path))}
        if int(marks) & (EVERYDAY | OFFENSIVE):
            entry["mark"] = "everyday" if int(marks) & EVERYDAY else "offensive"
        words.append(entry)
    return {
        "size": isqrt(len(letters)),
        "letters": letters,
        "complete": totals[2] == "1",
        "points": int(totals[1]),
        "words": words,
    }


def _readable(solution: dict[str, Any], request: _Request, show_all: bool) -> Iterator[str]:
    size, words = solution["size"], solution["words"]
    tiles = ["Qu" if request.qu and letter == "Q" else letter for letter in solution["letters"]]
    for start in range(0, len(tiles), size):
        yield ("  " + "".join(tile.ljust(3) for tile in tiles[start : start + size])).rstrip()
    yield ""
    shown = [entry for entry in words if show_all or entry.get("mark") != "offensive"]
    shown.sort(key=lambda entry: -len(entry["word"]))
    width = min(shutil.get_terminal_size().columns, 100)
    for length, group in groupby(shown, lambda entry: len(entry["word"])):
        yield f"{length} letters, {_counted(points(length), 'point')} each"
        text = " ".join(entry["word"] for entry in group)
        yield from textwrap.wrap(
            text, width, initial_indent="  ", subsequent_indent="  ", break_long_words=False
        )
    if shown:
        yield ""
    yield (
        f"{_counted(len(words), 'word')} of {request.min_length} letters or more, "
        f"{_counted(solution['points'], 'point')}"
    )
    if hidden := len(words) - len(shown):
        yield f"That counts {_counted(hidden, 'offensive word')}, which --all shows."
    lexicon = request.lexicon
    if lexicon.language in LANGUAGES and Path(lexicon.path) == bundled_path(lexicon.language):
        yield f"Dictionary: {about(lexicon.language).names[0].title()} (--language names another)."
    else:
        yield f"Dictionary: {Path(lexicon.path).name}."
    if lexicon.complete_to:
        yield f"This dictionary stops at {lexicon.complete_to} letters."


@click.command()
@click.argument("letters", nargs=-1, required=True)
@click.option(
    "--size",
    type=click.IntRange(MIN_SIZE, MAX_SIZE),
    metavar="N",
    help="Tiles in a row, 3 to 10. Letters that run out start again from the first.",
)
@click.option(
    "--min-length",
    type=click.IntRange(3, 6),
    default=4,
    metavar="N",
    help="The shortest word that counts, 3 to 6.  [default: 4]",
)
@click.option("--qu", is_flag=True, help="Read each Q as QU, as on dice.")
@click.option("--code", "coded", is_flag=True, help="LETTERS are a code, whatever they look like.")
@click.option("--all", "show_all", is_flag=True, help="Show offensive words too, as --json does.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with each word's path.")
@click.option("--summary", is_flag=True, help="Print only LETTERS WORDS POINTS.")
@dictionary_options
@runtime_option
def command(
    letters: tuple[str, ...],
    size: int | None,
    min_length: int,
    qu: bool,
    coded: bool,
    show_all: bool,
    as_json: bool,
    summary: bool,
    image: Path,
    runtime: str,
) -> None:
    """Find every word on a lattice.

    LETTERS fill it row by row; rows may be split by spaces, / or commas. The code from a
    sheet or a device will do too. With -, each line of stdin is a lattice.

    Example: pickpocket solve pers/latg/sine/ters
    """
    if as_json and summary:
        raise PickpocketError("give --json or --summary, not both")
    with ExitStack() as stack:
        lexicon = stack.enter_context(closing(open_image(image)))
        request = _Request(lexicon, size, min_length, qu, coded, listed=not summary)
        if letters == ("-",):
            batches = request.batches_from_stdin()
        else:
            batches = iter([[request.lattice(" ".join(letters))]])
        interpreter = stack.enter_context(micropython()) if runtime == "micropython" else None
        gap = ""
        for batch in batches:
            for lattice, answer in zip(batch, request.answers(batch, interpreter), strict=True):
                words, score, complete = answer.partition(",")[0].split()
                if summary:
                    text = f"{lattice} {words} {score}"
                elif as_json:
                    text = json.dumps(_solution(lattice, answer))
                else:
                    text = gap + "\n".join(_readable(_solution(lattice, answer), request, show_all))
                    gap = "\n"
                sys.stdout.write(text + "\n")
                if complete != "1":
                    warning = f"{lattice}: some words were too hard to trace, and may be missing"
                    click.echo(warning, err=True)
