"""Decide what goes onto a board: which files, with which dictionaries, in how much room."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from pickpocket import VERSION
from pickpocket.errors import PickpocketError
from pickpocket.lexicon.reader import MAX_LETTERS, MEANINGS
from pickpocket.ui.texts import DEFAULT_LANGUAGE
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_host.boards.hosting import radio_of
from pickpocket_host.boards.loading import Board, bundled_boards, load_board
from pickpocket_host.boards.mcus import BLOCK, KB
from pickpocket_host.files import sha256
from pickpocket_host.packing import pack, settings
from pickpocket_host.packing.fitting import SHORTEST_CUT, Dictionary, Say
from pickpocket_host.packing.memory import with_cache
from pickpocket_host.packing.naming import name_each, source_of
from pickpocket_host.packing.notes import notes_on
from pickpocket_host.packing.planning import Code, Needs, Plan, TooLarge, make_plan
from pickpocket_host.packing.reserve import Room, blocks

MAIN = "/main.py"
LOADER = "/pickpocket.mpy"
PACK = "/pickpocket.pack"
NOTICE = "/pickpocket.wait"
MANIFEST = "/pickpocket.json"
WORDS = "/words"
SAVES = "/saves"
MANIFEST_VERSION = 1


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
            fields = {"lengths": {}, "sources": {}} | fields
            return cls(**{name: fields[name] for name in vars(cls())})
        except (KeyError, TypeError, ValueError):
            return cls()

    def encode(self) -> bytes:
        fields = {"version": MANIFEST_VERSION} | vars(self)
        return json.dumps(fields, sort_keys=True, separators=(",", ":")).encode()

    @property
    def board_name(self) -> str:
        return self.board if isinstance(self.board, str) else str(self.board["name"])

    @property
    def dictionaries(self) -> list[str]:
        return list(dict.fromkeys(self.languages + self.own))

    def own_files(self) -> dict[str, str]:
        return {path: digest for path, digest in self.files.items() if word_name(path) in self.own}


@dataclass
class Contents:
    files: dict[str, bytes]  # all but the manifest
    manifest: Manifest
    notice: bytes
    notes: list[str]  # what the user should know of what was cut or left out
    first_saves: dict[str, bytes]  # for a board that does not have them yet


def word_name(path: str) -> str:
    """NAME for /words/NAME.ppd and its siblings, else nothing."""
    return path[len(WORDS) + 1 :].rpartition(".")[0] if path.startswith(WORDS + "/") else ""


def own_dictionaries(paths: Sequence[Path]) -> list[Dictionary]:
    """Named after their files, as on a board that has none yet."""
    paths = list(dict.fromkeys(paths))
    return list(map(Dictionary, name_each(paths, {}), paths))


@dataclass(frozen=True)
class Wishes:
    languages: Sequence[str] | None = None  # None if the user named none
    own: Sequence[Dictionary] = ()
    local: str = DEFAULT_LANGUAGE  # the computer's language
    family: bool = False  # whether to turn that setting on


@dataclass(frozen=True)
class Target:
    board: Board
    arch: str
    heap: int
    room: Room
    shrinking: bool = False  # whether that is less than it has now


@dataclass(frozen=True)
class Present:
    """What a board has before it is flashed."""

    record: Manifest = field(default_factory=Manifest)
    staying: Collection[str] = ()  # the names of the user's dictionaries that stay as they are
    companions: Mapping[str, int] = field(default_factory=dict)  # their .roots and .defs, by size
    spoken: Collection[str] = ()  # the languages of those, of ones copied by hand, and in use
    meanings: Mapping[str, int] = field(default_factory=dict)  # each .defs' size, by its name


def _needs(
    target: Target, wishes: Wishes, present: Present, size_of: Callable[[Code], int]
) -> Needs:
    record, named = present.record, wishes.languages is not None
    # An earlier release let a user's dictionary take a bundled one's name.
    taken = {*present.staying, *(d.name for d in wishes.own)}

    def bundled(codes: Sequence[str]) -> list[Dictionary]:
        codes = [code for code in dict.fromkeys(codes) if code in LANGUAGES and code not in taken]
        return [Dictionary(code, bundled_path(code), own=False) for code in codes]

    def least(dictionary: Dictionary) -> int:
        unrecorded = MAX_LETTERS if dictionary.own else SHORTEST_CUT
        return SHORTEST_CUT if named else record.lengths.get(dictionary.name, unrecorded)

    required = [*wishes.own, *bundled(record.languages if not named else wishes.languages or ())]
    had = {*record.languages, *record.own}
    spoken = {DEFAULT_LANGUAGE, *present.spoken, *taken, *(d.language for d in wishes.own)}
    return Needs(
        room=target.room,
        size_of=size_of,
        least={d: d.at_least(least(d)) for d in required},
        always=frozenset(spoken & set(LANGUAGES)),
        offered=bundled([wishes.local, DEFAULT_LANGUAGE, *LANGUAGES]) if not (named or had) else (),
        named=named,
        staying=len(present.staying),
        companions={path: blocks(size) for path, size in present.companions.items()},
        had=len(had),
        had_referees=[word_name(path) for path in record.files if path.endswith(".roots")],
        had_meanings=present.meanings,
        hosting=bool(radio_of(target.board)),
        shrinking=target.shrinking,
    )


def _refusal(needs: Needs, missing: int) -> PickpocketError:
    names = [d.name for d in needs.least or needs.offered[:1]]
    what = " and ".join(filter(None, ["the game, its saves", ", ".join(names)]))
    amount = f"about {missing * BLOCK // KB} KB more" if missing else "more"
    cure = "name fewer dictionaries"
    if not needs.named:
        cure = "name the languages to have with --language (or `none`), which lets words be cut"
    where = " with the new MicroPython, so nothing was changed" * needs.shrinking
    return PickpocketError(
        f"too little room{where}: {what} need {amount}; {cure}, or remove files from the board"
    )


def _word_files(plan: Plan) -> dict[str, bytes]:
    files = {}
    for dictionary, length in plan.lengths.items():
        stem = f"{WORDS}/{dictionary.name}"
        files[stem + ".ppd"] = dictionary.cuts[length]
        files[stem + ".roots"] = dictionary.roots if dictionary in plan.referees else b""
        files[stem + MEANINGS] = plan.parts[dictionary].data if dictionary in plan.parts else b""
    return {path: data for path, data in files.items() if data}


def _record(board: Board, plan: Plan, present: Present, files: Mapping[str, bytes]) -> Manifest:
    before, own = present.record, [d for d in plan.lengths if d.own]

    def staying(by_name: Mapping[str, Any]) -> dict[str, Any]:
        return {name: by_name[name] for name in present.staying if name in by_name}

    kept = {*plan.companions, *(f"{WORDS}/{name}.ppd" for name in present.staying)}
    stock = board["name"] in bundled_boards() and load_board(board["name"]) == board
    return Manifest(
        pickpocket=VERSION,
        board=board["name"] if stock else pack.for_device(board),
        languages=[d.name for d in plan.lengths if not d.own],
        own=sorted({*present.staying, *(d.name for d in own)}),
        files={path: before.files[path] for path in kept}
        | {path: sha256(data) for path, data in files.items()},
        lengths=staying(before.lengths)
        | {d.name: n if n < d.longest else MAX_LETTERS for d, n in plan.lengths.items()},
        sources=staying(before.sources) | {d.name: source_of(d.path) for d in own},
    )


def _first_saves(languages: Sequence[str], family: bool) -> dict[str, bytes]:
    """Left to itself, a device would start in the first of the bundled order."""
    values: dict[str, object] = {"family": True} if family else {}
    if languages and languages[0] != min(languages, key=LANGUAGES.index):
        values["words"] = languages[0]
    return {settings.PATH: settings.encode(values)} if values else {}


def choose(
    target: Target, wishes: Wishes, present: Present | None = None, say: Say = str
) -> Contents:
    """The files for that board. planning.py has the order in which they get its room."""
    present = present or Present()
    board, arch = with_cache(target.board, target.heap), target.arch

    @cache
    def packed(code: Code) -> dict[str, bytes]:
        without = [language for language in LANGUAGES if language not in code.languages]
        game = pack.game_pack(board, arch, without, sorted(code.untranslated), code.compressed)
        return {MAIN: pack.main_py(), LOADER: pack.loader(arch), PACK: game}

    def size_of(code: Code) -> int:
        return 1 + sum(blocks(len(data)) for data in packed(code).values())  # 1: the record

    needs = _needs(target, wishes, present, size_of)
    if not (needs.least or needs.offered or needs.staying):
        raise PickpocketError("that would leave no dictionary: add --language or --dict")
    try:
        plan, faults = make_plan(needs, say)
    except TooLarge as error:
        raise _refusal(needs, error.blocks) from None
    if not (plan.lengths or needs.staying):
        raise _refusal(needs, 0)
    files = packed(plan.code) | _word_files(plan)
    record = _record(target.board, plan, present, files)
    record.cache_kb = board["cache_kb"]
    notes = notes_on(needs, plan, faults)
    if board["cache_kb"] < target.board["cache_kb"]:
        notes.append(f"Memory is short, so the dictionary cache is {board['cache_kb']} KB.")
    saves = _first_saves(() if present.record.files else record.languages, wishes.family)
    return Contents(files, record, pack.notice_pack(target.board, arch), notes, saves)
