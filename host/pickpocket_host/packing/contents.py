"""Decide what goes onto a board: which files, with which dictionaries, in how much room."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from pickpocket import VERSION
from pickpocket.errors import PickpocketError
from pickpocket.lexicon.reader import MAX_LETTERS, MEANINGS
from pickpocket_dict.bundles import FOLDER, LANGUAGES, bundled_path
from pickpocket_dict.languages import about
from pickpocket_dict.roots import exceptions_for
from pickpocket_host.boards.loading import Board, bundled_boards, load_board
from pickpocket_host.boards.mcus import BLOCK, KB
from pickpocket_host.files import sha256
from pickpocket_host.packing import pack
from pickpocket_host.packing.fitting import SHORTEST_CUT, Dictionary, Say, TooLarge, fit
from pickpocket_host.packing.meanings import fit_definitions
from pickpocket_host.packing.memory import with_cache
from pickpocket_host.packing.naming import name_each, source_of
from pickpocket_host.packing.reserve import WORKING_BLOCKS, blocks, reserve

MAIN = "/main.py"
LOADER = "/pickpocket.mpy"
PACK = "/pickpocket.pack"
NOTICE = "/pickpocket.wait"
MANIFEST = "/pickpocket.json"
WORDS = "/words"
SAVES = "/saves"
MANIFEST_VERSION = 1
_LAST_ROOMY = 2  # of the ways to fit, the last that keeps the reserve for saves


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
    # The first release did not record these:
    lengths: dict[str, int] = field(default_factory=dict)  # to which each dictionary is whole
    sources: dict[str, str] = field(default_factory=dict)  # the file that each of `own` came from
    spoken: dict[str, str] = field(default_factory=dict)  # the language of each of `own`

    @classmethod
    def decode(cls, data: bytes) -> "Manifest":
        """An empty one if it is damaged: flashing then replaces it."""
        try:
            fields: dict[str, Any] = json.loads(data)
            if fields["version"] > MANIFEST_VERSION:
                raise NewerError(
                    f"this board was flashed by Pickpocket {fields.get('pickpocket')}: "
                    "install that release or a later one, from where you got this one"
                )
            fields = {"lengths": {}, "sources": {}, "spoken": {}} | fields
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
    staying: list[str] = field(default_factory=list)  # the user's definitions that may stay


def word_name(path: str) -> str:
    """NAME for /words/NAME.ppd and its siblings, else nothing."""
    return path[len(WORDS) + 1 :].rpartition(".")[0] if path.startswith(WORDS + "/") else ""


def own_dictionaries(paths: Sequence[Path]) -> list[Dictionary]:
    """Named after their files, as on a board that has none yet."""
    paths = list(dict.fromkeys(paths))
    return list(map(Dictionary, name_each(paths, {}), paths))


@dataclass(frozen=True)
class Room:
    """In blocks."""

    with_saves: int  # for our files and all of /saves
    now: int  # for our files, beside the saves that there are


def _roots(dictionaries: Sequence[Dictionary], copies: bool) -> dict[str, bytes]:
    """The referee's exceptions. With `copies`, a user's dictionary may have the bundled file."""
    found = {d: exceptions_for(d.path, d.language) for d in dictionaries}
    return {
        f"{WORDS}/{d.name}.roots": path.read_bytes()
        for d, path in found.items()
        if path and (copies or path.parent != FOLDER or d.name == d.language)
    }


def _fit_beside(
    files: Mapping[str, bytes],
    chosen: Sequence[Dictionary],
    room: Room,
    for_saves: int,
    held: Mapping[str, int],
    say: Say,
    to_the_brim: bool,
) -> tuple[dict[Dictionary, int], dict[str, bytes]]:
    """Each dictionary's length, and the referee's files.

    The other dictionaries' files give way before the first dictionary is cut.
    For the words that a board holds, the reserve for saves gives way, and then those files;
    `to_the_brim`, so does the room in which a save is written.
    """
    roomy = min(room.with_saves - for_saves, room.now - WORKING_BLOCKS)
    ways = [(roomy, _roots(chosen, copies), True) for copies in (True, False)]
    ways.append((roomy, _roots(chosen[:1], False), True))
    if held:
        ways.append((room.now - WORKING_BLOCKS, _roots(chosen, False), False))
        ways.append((room.now - WORKING_BLOCKS, _roots(chosen[:1], False), False))
        ways.append((room.now - (0 if to_the_brim else WORKING_BLOCKS), {}, False))
    for number, (space, roots, grow) in enumerate(ways):
        fixed = 1 + sum(blocks(len(data)) for data in {**files, **roots}.values())  # 1: the record
        try:
            lengths = fit(chosen, space - fixed, say, held, grow)
            if number >= _LAST_ROOMY or not chosen or lengths[chosen[0]] == chosen[0].longest:
                return lengths, roots
        except TooLarge as error:
            missing = error.blocks
    raise TooLarge(missing)


def choose(
    board: Board,
    arch: str,
    heap: int,
    room: Room,
    languages: Sequence[str] | None,
    own: Sequence[Dictionary] = (),
    staying: Manifest | None = None,
    say: Say = str,
    definitions: Mapping[str, int] | None = None,
) -> Contents:
    """The files for that room. With `languages` None, as many as fit, in the bundled order.

    `staying` has the user's dictionaries that are on the board already and stay, and the lengths
    below which no dictionary may be cut. `definitions` are the sizes of their files of
    definitions, which `room` counts as free.
    """
    staying = staying or Manifest()
    fitted = with_cache(board, heap)
    own_names = sorted({d.name for d in own} | set(staying.own))
    usual = [code for code in LANGUAGES if not about(code).on_request]
    wanted = [code for code in LANGUAGES if code in (usual if languages is None else languages)]
    spoken = {*usual, *wanted, *staying.own, *staying.spoken.values(), *(d.language for d in own)}
    make_pack = partial(pack.game_pack, fitted, arch, [c for c in LANGUAGES if c not in spoken])
    files = {MAIN: pack.main_py(), LOADER: pack.loader(arch), PACK: make_pack()}
    # Rather than refuse, texts give way: first those of languages with no words here, and then,
    # in an update that may cut nothing, the others'.
    uncut = any(length > SHORTEST_CUT for length in staying.lengths.values())
    translated = [code for code in usual[1:] if code in wanted and uncut]
    translated += [code for code in usual[1:] if code not in wanted]
    untranslated: list[str] = []
    compressed = False  # which such an update tries first
    bundled = [Dictionary(code, bundled_path(code)) for code in wanted if code not in own_names]
    notes: list[str] = []
    while True:
        chosen = [*bundled, *own]
        for_saves = reserve(len(bundled) + len(own_names))
        spare = languages is None and len(bundled) > 1 and bundled[-1].name not in staying.lengths
        try:
            lengths, roots = _fit_beside(
                files, chosen, room, for_saves, staying.lengths, say, compressed or not uncut
            )
            if not (spare and lengths[bundled[0]] < bundled[0].longest):
                break
            wanted.remove(bundled.pop().name)  # rather than cut the first language
        except TooLarge as error:
            if spare:
                wanted.remove(bundled.pop().name)
                continue
            if translated or (uncut and not compressed):
                if compressed or not uncut:
                    untranslated.append(translated.pop())
                compressed = uncut
                files[PACK] = make_pack(untranslated, compressed)
                continue
            names = ", ".join(d.name for d in chosen) or "no dictionary"
            raise PickpocketError(
                f"too little room: the game, its saves and {names} need about "
                f"{error.blocks * BLOCK // KB} KB more; choose fewer with --language, "
                "or remove files from the board"
            ) from None
    if languages is None and (left_out := [code for code in usual if code not in wanted]):
        notes.append(f"No room for {', '.join(left_out)}: choose languages with --language.")
    if compressed:
        notes.append(
            "The game's code is compressed to fit, so its screens open more slowly. "
            "Naming fewer languages with --language makes room."
        )
    if untranslated:
        notes.append(
            f"No room for the games' texts in {', '.join(untranslated)}, so they are in English. "
            "Naming fewer languages with --language makes room."
        )
    for dictionary, length in lengths.items():
        files[f"{WORDS}/{dictionary.name}.ppd"] = dictionary.cuts[length]
        if length < dictionary.longest:
            notes.append(
                f"{dictionary.name} is cut to words of up to {length} letters "
                f"({dictionary.share(length):.0%} of them) to fit. Fewer languages cut less."
            )
    if fitted["cache_kb"] < board["cache_kb"]:
        notes.append(f"Memory is short, so the dictionary cache is {fitted['cache_kb']} KB.")
    if without := [word_name(path) for path in _roots(chosen, True) if path not in roots]:
        notes.append(
            f"No room for the root referee's exceptions for {', '.join(without)}, so it goes by "
            "its rules alone. Fewer languages make room."
        )
    files |= roots
    left = room.with_saves - 1 - sum(blocks(len(data)) for data in files.values())
    if left < for_saves:
        notes.append(
            f"That leaves saves {max(left, 0) * BLOCK // KB} KB of the {for_saves * BLOCK // KB} "
            "that they may come to need. To make room, name the languages with --language, "
            "which lets them be cut, or name fewer."
        )
    unused = min(left - for_saves, room.now - WORKING_BLOCKS - (room.with_saves - left))
    spared = []
    for path, size in (definitions or {}).items():
        if blocks(size) <= unused:
            unused -= blocks(size)
            spared.append(path)
        else:
            notes.append(f"Definitions for {word_name(path)}: removed, to make room for words.")
    defined, told = fit_definitions(lengths, unused, say)
    files |= {f"{WORDS}/{name}{MEANINGS}": data for name, data in defined.items()}
    notes += told
    name = board["name"]
    stock = name in bundled_boards() and load_board(name) == board
    hashes = staying.files | {path: sha256(data) for path, data in files.items()}
    remembered = name if stock else pack.for_device(board)
    manifest = Manifest(VERSION, remembered, fitted["cache_kb"], wanted, own_names, hashes)
    manifest.lengths = {d.name: n if n < d.longest else MAX_LETTERS for d, n in lengths.items()}
    manifest.sources = staying.sources | {d.name: source_of(d.path) for d in own}
    manifest.spoken = staying.spoken | {d.name: d.language for d in own}
    return Contents(files, manifest, pack.notice_pack(board, arch), notes, spared)
