import json
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from pickpocket.errors import PickpocketError
from pickpocket_dict.folding import fold
from pickpocket_dict.image import open_image
from pickpocket_dict.textfile import decode, read_text
from pickpocket_host.onboard.replay import outcome
from pickpocket_host.options import dictionary_options, runtime_option
from pickpocket_host.runtime import micropython

_ON_MICROPYTHON = """
import json
from pickpocket_host.onboard.replay import outcome
print(json.dumps(outcome(sys.stdin.read(), sys.argv[1])))
"""


def _readable(result: dict[str, Any]) -> str:
    lines = [
        f"{player['initials']:2} {player['score']:4}  {' '.join(player['words'])}".rstrip()
        for player in result["players"]
    ]
    lines.append(f"Pool: {result['pool'] or 'empty'}; letters left: {result['left']}")
    lines.append(f"Highest score: {' and '.join(result['winners'])}")
    return "\n".join(lines)


@click.command()
@click.argument("record")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@runtime_option
@dictionary_options
def command(record: str, as_json: bool, runtime: str, image: Path) -> None:
    """Run a Snaffle record (- for standard input) through the firmware's rules."""
    name = "standard input" if record == "-" else record
    text = decode(sys.stdin.buffer.read(), name) if record == "-" else read_text(record)
    with closing(open_image(image)) as lexicon:
        lines = [" ".join(line.split()) for line in text.split("\n")]
        text = "\n".join(fold(line, lexicon.language) for line in lines)
    if runtime == "cpython":
        found = outcome(text, str(image))
    else:
        with micropython() as interpreter:
            found = json.loads(interpreter.run(_ON_MICROPYTHON, str(image), stdin=text))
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
    click.echo(json.dumps(result) if as_json else _readable(result))
