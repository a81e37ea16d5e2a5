"""Decide what goes onto a board: which files, with which dictionaries, in how much room."""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pickpocket import VERSION
from pickpocket.errors import PickpocketError
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.roots import exceptions_for
from pickpocket_host.boards.loading import Board, bundled_boards, load_board
from pickpocket_host.boards.mcus import BLOCK, KB
from pickpocket_host.files import sha256
from pickpocket_host.packing import pack
from pickpocket_host.packing.fitting import SHORTEST_CUT, Dictionary, Say, TooLarge, blocks, fit
from pickpocket_host.packing.memory import with_cache

MAIN = "/main.py"
LOADER = "/pickpocket.mpy"
PACK = "/pickpocket.pack"
NOTICE = "/pickpocket.wait"
MANIFEST = "/pickpocket.json"
WORDS = "/words"
SAVES = "/saves"
MANIFEST_VERSION = 1

SPARE_BLOCKS = 16  # for saves
FOLDER_BLOCKS = 2


class NewerError(PickpocketError):
    """The board's record is of a later version."""


@dataclass
class Manifest:
    """What was flashed, as the board remembers it."""

    pickpocket: str = ""
    board: str | Board = ""  # a bundled board's name, or a user's board in full
    cache_kb: int = 0
    languages: list[str] = field(default_factory=list)
    own: list[str] = field(default_factory=list)  # the user's dictionaries
    files: dict[str, str] = field(default_factory=dict)  # SHA-256 by path

    @classmethod
    def decode(cls, data: bytes) -> "Manifest":
        """An empty one if it is damaged: flashing then replaces it."""
        try:
            fields: dict[str, Any] = json.loads(data)
            if fields["version"] > MANIFEST_VERSION:
                raise NewerError(
                    f"this board was flashed by Pickpocket {fields.get('pickpocket')}: "
                    "run `pip install --upgrade pickpocket`"
                )
            return cls(**{name: fields[name] for name in vars(cls())})
        except (KeyError, TypeError, ValueError):
            return cls()

    def encode(self) -> bytes:
        fields = {"version": MANIFEST_VERSION} | vars(self)
        return json.dumps(fields, sort_keys=True, separators=(",", ":")).encode()

    @property
    def board_name(self) -> str:
        return self.board if isinstance(self.board, str) else str(self.board["name"])

    def own_files(self) -> dict[str, str]:
        return {path: digest for path, digest in self.files.items() if word_name(path) in self.own}


@dataclass
class Contents:
    files: dict[str, bytes]  # all but the manifest
    manifest: Manifest
    notice: bytes
    notes: list[str]  # what the user should know of what was cut or left out


def word_name(path: str) -> str:
    """NAME for /words/NAME.ppd and its siblings, else nothing."""
    return path[len(WORDS) + 1 :].rpartition(".")[0] if path.startswith(WORDS + "/") else ""


def own_dictionaries(paths: Sequence[Path]) -> list[Dictionary]:
    """Named after their files, in the letters that every font on the device has."""
    named: dict[str, Dictionary] = {}
    for path in dict.fromkeys(paths):
        plain = unicodedata.normalize("NFKD", path.stem).encode("ascii", "ignore").decode()
        name = re.sub(r"[^A-Za-z0-9]+", "-", plain).strip("-")[:16] or "own"
        if name in named:
            raise PickpocketError(
                f"{named[name].path} and {path} would both be {name} in the menu: rename one"
            )
        named[name] = Dictionary(name, path)
    return list(named.values())


def _siblings(dictionaries: Sequence[Dictionary]) -> dict[str, bytes]:
    roots = {f"{WORDS}/{d.name}.roots": exceptions_for(d.path, d.language) for d in dictionaries}
    return {place: path.read_bytes() for place, path in roots.items() if path}


def choose(
    board: Board,
    arch: str,
    heap: int,
    room: int,
    languages: Sequence[str] | None,
    own: Sequence[Dictionary] = (),
    kept: Mapping[str, str] | None = None,
    say: Say = str,
) -> Contents:
    """The files for `room` blocks. With `languages` None, as many as fit, in the bundled order.

    `kept` are the hashes of the user's dictionaries that are on the board already, and stay.
    """
    fitted = with_cache(board, heap)
    files = {MAIN: pack.main_py(), LOADER: pack.loader(arch), PACK: pack.game_pack(fitted, arch)}
    own_names = sorted({d.name for d in own} | set(map(word_name, kept or {})))
    wanted = [code for code in LANGUAGES if languages is None or code in languages]
    bundled = [Dictionary(code, bundled_path(code)) for code in wanted if code not in own_names]
    notes: list[str] = []
    while True:
        chosen = [*bundled, *own]
        roots = _siblings(chosen)
        fixed = 1 + sum(blocks(len(data)) for data in (files | roots).values())  # 1: the manifest
        try:
            lengths = fit(chosen, room - fixed, say)
            break
        except TooLarge as error:
            if languages is None and len(bundled) > 1:
                wanted.remove(bundled.pop().name)
                continue
            names = ", ".join(d.name for d in chosen) or "no dictionary"
            raise PickpocketError(
                f"too little room: the game and {names}, cut to {SHORTEST_CUT} letters, need about "
                f"{(error.blocks + fixed) * BLOCK // KB} KB, and there are "
                f"{max(room, 0) * BLOCK // KB}; choose fewer with --language, "
                "or remove files from the board"
            ) from None
    if languages is None and (left_out := [code for code in LANGUAGES if code not in wanted]):
        notes.append(f"No room for {', '.join(left_out)}: choose languages with --language.")
    for dictionary, length in lengths.items():
        files[f"{WORDS}/{dictionary.name}.ppd"] = dictionary.cuts[length]
        if length < dictionary.longest:
            notes.append(
                f"{dictionary.name} is cut to words of up to {length} letters "
                f"({dictionary.share(length):.0%} of them) to fit. Fewer languages cut less."
            )
    if fitted["cache_kb"] < board["cache_kb"]:
        notes.append(f"Memory is short, so the dictionary cache is {fitted['cache_kb']} KB.")
    files |= roots
    name = board["name"]
    stock = name in bundled_boards() and load_board(name) == board
    hashes = {**(kept or {}), **{path: sha256(data) for path, data in files.items()}}
    remembered = name if stock else pack.for_device(board)
    manifest = Manifest(VERSION, remembered, fitted["cache_kb"], wanted, own_names, hashes)
    return Contents(files, manifest, pack.notice_pack(board, arch), notes)
