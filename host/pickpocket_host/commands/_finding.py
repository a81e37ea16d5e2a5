"""`pickpocket dict find`: words by their letters, for study."""

import fnmatch
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.reader import LISTED, MAX_LETTERS, Lexicon
from pickpocket.snaffle.roots import judge
from pickpocket_dict import definitions
from pickpocket_dict.folding import fold
from pickpocket_dict.image import entries, open_image
from pickpocket_host.commands._building import MARKS
from pickpocket_host.commands._options import dictionary_options
from pickpocket_host.commands._ruling import use_exceptions

_SHOWN = 200
_MARKED = {mark: {"mark": name} for name, mark in MARKS.items()}
_Test = Callable[[str], object]
_Match = dict[str, Any]


def _letters(option: str, typed: str, wild: str, lexicon: Lexicon) -> str:
    text = fold("".join(typed.split()), lexicon.language, lexicon.own)
    if strangers := [letter for letter in text if letter not in lexicon.alphabet + wild]:
        takes = "".join(f", {sign}" for sign in wild)
        raise PickpocketError(f"{option} takes only letters{takes}, not {strangers[0]!r}")
    if not 0 < len(text) <= MAX_LETTERS:
        raise PickpocketError(f"{option} takes 1 to {MAX_LETTERS} letters, not {len(text)}")
    return text


def _holding(letters: str, shortest: int, longest: int) -> _Test:
    counts = Counter(letters.replace("?", "")).items()
    needs = "".join(f"(?=(?:[^{letter}]*+{letter}){{{count}}})" for letter, count in counts)
    return re.compile(f"(?=.{{{shortest},{longest}}}$){needs}").match


def _steal(old: str, word: str, lexicon: Lexicon) -> _Match:
    same, reason, detail = judge(old, word, lexicon)
    added = word
    for letter in old:
        added = added.replace(letter, "", 1)
    return {
        "added": "".join(sorted(added)),
        "root": "same" if same else "different",
        "reason": f"{reason} {detail}".rstrip(),
    }


def _readable(matches: list[_Match], path: Path | None) -> Iterator[str]:
    meanings = definitions.look_up(path, (each["word"] for each in matches)) if path else {}
    rows = []
    for match in matches:
        row = [match["word"]]
        if "root" in match:
            verdict = "steal" if match["root"] == "different" else f"same root: {match['reason']}"
            row += ["+" + match["added"], verdict]
        rows.append([*row, meanings.get(match["word"], "")])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


@click.command()
@click.option("--anagram", metavar="LETTERS", help="Words of exactly these letters; ? is a blank.")
@click.option("--pattern", metavar="PATTERN", help="Letters in place; ? is one, and * any number.")
@click.option("--steals", metavar="WORD", help="Longer words that hold these letters.")
@click.option("--all", "show_all", is_flag=True, help="Show every match, offensive ones too.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with every match.")
@dictionary_options
def find(
    anagram: str | None,
    pattern: str | None,
    steals: str | None,
    show_all: bool,
    as_json: bool,
    image: Path,
) -> None:
    """Find anagrams, patterns and steals. A word must meet every option given.

    Put quotes around ? and *: pickpocket dict find --anagram "RETAIN?"
    """
    with closing(open_image(image)) as lexicon:
        tests: list[_Test] = []
        if anagram is not None:
            rack = _letters("--anagram", anagram, "?", lexicon)
            tests.append(_holding(rack, len(rack), len(rack)))
        if pattern is not None:
            shape = _letters("--pattern", pattern, "?*", lexicon)
            tests.append(re.compile(fnmatch.translate(shape)).match)
        if old := steals is not None and _letters("--steals", steals, "", lexicon):
            tests.append(_holding(old, len(old) + 1, MAX_LETTERS + 1))
        if not tests:
            raise PickpocketError("give --anagram, --pattern or --steals")

        first, *others = tests
        matches: list[_Match] = [
            {"word": word} | _MARKED.get(marks & ~LISTED, {})
            for word, marks in entries(lexicon)
            if first(word) and all(test(word) for test in others)
        ]
        if old:
            matches.sort(key=lambda match: len(match["word"]))
        total = len(matches)
        if not (as_json or show_all):
            matches = [match for match in matches if match.get("mark") != "offensive"][:_SHOWN]
        if old:
            use_exceptions(lexicon, image)
            for match in matches:
                match |= _steal(old, match["word"], lexicon)

    if as_json:
        click.echo(json.dumps({"words": matches}))
        return
    lines = list(_readable(matches, definitions.definitions_for(image, lexicon.language)))
    lines.append(f"{total:,} word{'s' * (total != 1)}")
    if hidden := total - len(matches):
        kind = "more" if len(matches) == _SHOWN else "offensive"
        lines[-1] += f", with {hidden:,} {kind} that --all shows"
    if lexicon.complete_to:
        lines.append(f"This dictionary stops at {lexicon.complete_to} letters.")
    click.echo("\n".join(lines))
