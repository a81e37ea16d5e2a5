import json
import sys
import textwrap
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from pickpocket.errors import PickpocketError
from pickpocket.snaffle.rules import points, without
from pickpocket_dict.bundles import FOLDER
from pickpocket_dict.folding import fold
from pickpocket_dict.image import open_image, verify
from pickpocket_dict.textfile import read_small, read_text
from pickpocket_host.commands._options import dictionary_options, runtime_option
from pickpocket_host.emulator.onboard.replay import outcome
from pickpocket_host.emulator.unix import micropython

_ON_MICROPYTHON = """
import json
from pickpocket_host.emulator.onboard.replay import outcome
print(json.dumps(outcome(sys.stdin.read(), sys.argv[1], *(arg == "True" for arg in sys.argv[2:]))))
"""


def _readable(result: dict[str, Any]) -> str:
    lines = [
        f"{player['initials']:2} {player['score']:4}  {' '.join(player['words'])}".rstrip()
        for player in result["players"]
    ]
    lines.append(f"Pool: {result['pool'] or 'empty'}; letters left: {result['left']}")
    lines.append(f"Highest score: {' and '.join(result['winners'])}")
    if "plays" in result:
        plays = "Plays left: " + (" ".join(result["plays"]) or "none")
        lines += textwrap.wrap(plays, 79, subsequent_indent="  ", break_long_words=False)
    if "missed" in result:
        lines.append("Best plays missed:" if result["missed"] else "Nothing was missed.")
        for each in result["missed"]:
            lines.append("  {play} (+{points}), after move {step}".format(**each))
    return "\n".join(lines)


def _written(word: str, old: str) -> str:
    return f"{old}+{''.join(sorted(without(word, old)))}={word}" if old else word


@click.command()
@click.argument("record")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--plays", is_flag=True, help="Add every word and steal that the table still allows.")
@click.option("--missed", is_flag=True, help="Add the five best plays that nobody made.")
@runtime_option
@dictionary_options
def command(
    record: str, as_json: bool, plays: bool, missed: bool, runtime: str, image: Path
) -> None:
    """Run a Snaffle record (- for standard input) through the firmware's rules."""
    name = "standard input" if record == "-" else record
    text = read_small(sys.stdin.buffer, name) if record == "-" else read_text(record)
    with closing(open_image(image)) as lexicon:
        if (plays or missed) and image.parent != FOLDER:
            verify(lexicon)
        lines = [" ".join(line.split()) for line in text.split("\n")]
        text = "\n".join(fold(line, lexicon.language, lexicon.own) for line in lines)
    if runtime == "cpython":
        found = outcome(text, str(image), plays, missed)
    else:
        with micropython() as interpreter:
            values = map(str, (image, plays, missed))
            found = json.loads(interpreter.run(_ON_MICROPYTHON, *values, stdin=text))
    if "error" in found:
        raise PickpocketError(f"{name}: {found['error']}")
    result = {
        "pool": found["pool"],
        "left": found["left"],
        "players": [
            {"initials": initials, "score": score, "words": words}
            for initials, score, words in found["players"]
        ],
        "winners": found["winners"],
    }
    if plays:
        result["plays"] = sorted(_written(word, old) for word, old in found["plays"])
    if missed:
        result["missed"] = [
            {"word": word, "play": play, "points": points(word), "step": step}
            for word, play, step in found["missed"]
        ]
    click.echo(json.dumps(result) if as_json else _readable(result))
