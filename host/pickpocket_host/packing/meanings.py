"""Fill the room that the words leave with definitions: all of them, a part, or none."""

from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path

from pickpocket import VERSION
from pickpocket.errors import PickpocketError
from pickpocket.lexicon.reader import EVERYDAY
from pickpocket_dict import definitions
from pickpocket_dict.bundles import FOLDER
from pickpocket_dict.image import entries, open_image
from pickpocket_host.files import sha256
from pickpocket_host.packing.fitting import Dictionary, Say, remembered
from pickpocket_host.packing.reserve import blocks

# From the largest: what a part is called, the words that it is for, and about the least share of
# the whole that it takes, so that a part which cannot fit is never made.
_PARTS: dict[str, tuple[Callable[[int, bool], bool], float]] = {
    "everyday words and words of up to 8 letters": (lambda n, everyday: everyday or n <= 8, 0.6),
    "everyday words and words of up to 5 letters": (lambda n, everyday: everyday or n <= 5, 0.4),
    "everyday words of up to 7 letters": (lambda n, everyday: everyday and n <= 7, 0.2),
    "words of up to 5 letters": (lambda n, everyday: n <= 5, 0.12),
}


def _part(source: Path, image: Path, name: str, say: Say) -> bytes:
    """With no `name`, for all the image's words. Empty if it would define nothing."""
    say("Choosing the definitions that fit, which takes a few seconds the first time...")
    with closing(open_image(image)) as lexicon:
        words = dict(entries(lexicon))
    wanted = (
        word
        for word, marks in words.items()
        if not name or _PARTS[name][0](len(word), bool(marks & EVERYDAY))
    )
    kept = definitions.read(source).part(wanted, words)
    return kept.pack() if kept.entries else b""


def _fitting(dictionary: Dictionary, source: Path, room: int, say: Say) -> tuple[str, bytes]:
    whole = source.read_bytes()
    key = f"{sha256(whole + dictionary.cuts[dictionary.longest])[:24]}-{VERSION}"
    if source.parent == FOLDER != dictionary.path.parent and room > 0:  # it needs only its share
        whole = remembered(f"{key}.defs", partial(_part, source, dictionary.path, "", say))
    if blocks(len(whole)) <= room:
        if source.parent != FOLDER:
            definitions.read(source)
        return "all", whole
    for number, (name, (_, share)) in enumerate(_PARTS.items()):
        if blocks(int(share * len(whole))) <= room:
            make = partial(_part, source, dictionary.path, name, say)
            data = remembered(f"{key}-{number}.defs", make)
            if data and blocks(len(data)) <= room:
                return f"those for {name}", data
    return "", b""


def fit_definitions(
    lengths: Mapping[Dictionary, int], room: int, say: Say
) -> tuple[dict[str, bytes], list[str]]:
    """Each dictionary's file by its name, within `room` blocks; and what to tell the user.

    The user's own definitions go before bundled ones.
    """
    sources = {
        d: path for d in lengths if (path := definitions.definitions_for(d.path, d.language))
    }
    files, notes = {}, []
    for dictionary in sorted(sources, key=lambda d: sources[d].parent == FOLDER):
        try:
            which, data = _fitting(dictionary, sources[dictionary], room, say)
        except (OSError, PickpocketError) as error:
            notes.append(f"Definitions for {dictionary.name}: none, since {error}.")
            continue
        if data:
            files[dictionary.name] = data
            room -= blocks(len(data))
        elif which:  # none of its words is defined
            continue
        told = which or "none, for lack of room; fewer languages make room"
        notes.append(f"Definitions for {dictionary.name}: {told}.")
    return files, notes
