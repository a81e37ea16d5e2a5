"""Bring a board's files up to date, so that a pulled cable at any point leaves it sound.

A file is sent under a spare name, verified, and renamed, which littlefs does all or nothing. Where
more than one file must change, the notice pack goes on first and comes off last: for as long as it
is there the board says that it needs flashing, and never runs a mixture.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.reader import MAX_LETTERS, MEANINGS
from pickpocket_dict.bundles import LANGUAGES
from pickpocket_host.boards.hosting import shortfall
from pickpocket_host.boards.letters import with_letter_keys
from pickpocket_host.boards.loading import Board, bundled_boards, load_board
from pickpocket_host.boards.mcus import BLOCK, Mcu, mcu_of, oldest_release, release_of
from pickpocket_host.files import sha256
from pickpocket_host.flashing.remote import (
    BoardError,
    Facts,
    Progress,
    Remote,
)
from pickpocket_host.flashing.survey import STAGED, Survey
from pickpocket_host.packing import contents, pack, settings
from pickpocket_host.packing.contents import (
    LOADER,
    MAIN,
    MANIFEST,
    NOTICE,
    PACK,
    SAVES,
    WORDS,
    Contents,
    Manifest,
    Present,
    Target,
    Wishes,
    word_name,
)
from pickpocket_host.packing.fitting import Dictionary, Say
from pickpocket_host.packing.naming import name_each, name_meant, source_of
from pickpocket_host.packing.reserve import Room, blocks

Keep = Callable[[str, bytes], object]

_SHADOWS = ("/pickpocket", "/pickpocket.py")  # MicroPython would import these before the loader
_LEAST_FREE_BLOCKS = 8  # for the notice, and for littlefs to work in


class Unsuitable(PickpocketError):
    """Another MicroPython would put it right."""


def check_chip(board: Board, chip: str, place: str) -> None:
    wanted = mcu_of(board).chip
    if chip != wanted:
        raise PickpocketError(
            f"wrong chip: {board['name']} is built on an {wanted}, but {place} is an {chip}; "
            "choose another --board (`pickpocket boards` lists them), or leave it out"
        )


def check_micropython(facts: Facts) -> None:
    advice = "flash with --reinstall, which replaces MicroPython and keeps the board's files"
    oldest = oldest_release(facts.chip)
    if release_of(facts.release) < release_of(oldest):
        raise Unsuitable(f"MicroPython {facts.release} is too old ({oldest} is needed): {advice}")
    if facts.mpy_version != pack.mpy_version():
        theirs, ours = ("{}.{}".format(*v) for v in (facts.mpy_version, pack.mpy_version()))
        raise Unsuitable(
            f"MicroPython {facts.release} runs .mpy {theirs}, not our {ours}: {advice}"
        )
    if not facts.arch:
        raise Unsuitable(f"this build of MicroPython cannot load native code: {advice}")


def remembered_board(remote: Remote) -> Board | None:
    """The board that it was last flashed as, if its record can be read."""
    try:
        board = Manifest.decode(remote.read(MANIFEST)).board
    except BoardError:
        return None
    if isinstance(board, str):
        return load_board(board) if board in bundled_boards() else None
    return with_letter_keys(board)


def _rename(own: Sequence[Dictionary], before: Manifest, removed: Collection[str]) -> None:
    """A dictionary replaces one on the board only if both came from files of the same name."""
    # The first release kept no sources: there, only the same words or the very name will do.
    by_content = {sha256(d.cuts[d.longest]): source_of(d.path) for d in own}
    present = {
        name: before.sources.get(name)
        or by_content.get(before.files.get(f"{WORDS}/{name}.ppd", ""), name)
        for name in before.own
        if name not in removed
    }
    for dictionary, name in zip(own, name_each([d.path for d in own], present), strict=True):
        dictionary.name = name


def _notes_on_own(
    before: Manifest, staying: Collection[str], own: Collection[str]
) -> Iterator[str]:
    for name in staying:
        if (length := before.lengths.get(name, MAX_LETTERS)) < MAX_LETTERS:
            yield (
                f"Your dictionary {name} has words of up to {length} letters. If its file has "
                "longer ones, give its --dict again, and name fewer languages with --language."
            )
    for name in own:
        if name in LANGUAGES:
            yield (
                f"Your dictionary {name} stands in the bundled one's place, and keeps its scores. "
                f"To have both, give `--remove-dict {name} --language {name}` and its --dict."
            )


def choose(
    survey: Survey,
    board: Board,
    wishes: Wishes,
    removed: Collection[str] = (),
    say: Say = str,
    smaller: Mcu | None = None,
) -> Contents:
    """Unless languages are named, every word that the board has. The user's dictionaries stay.

    With `smaller`, it is for that build of MicroPython, which has less room than the present one.
    """
    before, facts = survey.manifest, survey.remote.facts
    removed = [name_meant(typed, before.own, before.sources) for typed in removed]
    if unknown := [name for name in removed if name not in before.own]:
        raise PickpocketError(
            f"the board has no dictionary of yours called {unknown[0]}; "
            f"it has: {', '.join(before.own) or 'none'}"
        )
    _rename(wishes.own, before, removed)
    going = {*removed, *(dictionary.name for dictionary in wishes.own)}
    images = {name: f"{WORDS}/{name}.ppd" for name in before.own if name not in going}
    files = [path for path in before.own_files() if path in survey.sizes]
    staying = {name: path for name, path in images.items() if path in files}
    companions = {
        path: survey.sizes[path]
        for path in sorted(files, key=lambda path: path.endswith(MEANINGS))
        if word_name(path) in staying and path not in staying.values()
    }
    spoken = survey.spoken(but={*going, *before.languages} - set(staying))
    room = survey.room(staying.values())
    target = Target(board, facts.arch, facts.heap, room)
    if smaller:
        less = survey.total - smaller.files_size // BLOCK
        room = Room(room.with_saves - less, room.now - less)
        target = Target(board, smaller.arch, smaller.heap, room, shrinking=True)
    meanings = {word_name(p): size for p, size in survey.sizes.items() if p.endswith(MEANINGS)}
    present = Present(before, staying, companions, spoken, meanings)
    chosen = contents.choose(target, wishes, present, say)
    chosen.notes += _notes_on_own(before, staying, chosen.manifest.own)
    if why := shortfall(board, facts.machine, facts.heap):
        chosen.notes.append(why + ".")
    lost = sorted(images.keys() - staying.keys())
    chosen.notes += [f"Your dictionary {n} is missing: add it again with --dict." for n in lost]
    return chosen


def turn_family_on(survey: Survey, say: Say) -> None:
    """In the settings that the board had. Any that it could not read are set aside, as it would."""
    remote, path = survey.remote, settings.PATH
    if path not in survey.sizes:  # it has been sent with the rest
        return
    save = remote.read(path)
    try:
        wanted = settings.changed(save, {"family": True})
    except ValueError:
        names = (f"{path.rpartition('.')[0]}.bad{number}" for number in count(1))
        aside = next(name for name in names if name not in survey.sizes)
        remote.write(aside, save)
        say(f"The board's settings could not be read. They are kept as {aside}.")
        wanted = settings.encode({"family": True})
    if wanted != save:
        remote.write(STAGED, wanted)
        remote.call("os.rename", STAGED, path)


@dataclass
class Update:
    survey: Survey
    contents: Contents

    def __post_init__(self) -> None:
        survey, manifest = self.survey, self.contents.manifest
        self._remote = survey.remote
        saves = {p: data for p, data in self.contents.first_saves.items() if p not in survey.sizes}
        self._files = files = self.contents.files | saves | {MANIFEST: manifest.encode()}
        self.changed = [
            path
            for path, data in files.items()
            if survey.sizes.get(path) != len(data) or survey.digest(path) != sha256(data)
        ]
        ours = survey.ours()
        self._obsolete = sorted(ours - {*files, *manifest.files, NOTICE})
        self._obsolete = [path for path in self._obsolete if not path.startswith(STAGED)]
        # What is in the way, and not ours to replace.
        self.foreign = [
            p for p in (*self.changed, *_SHADOWS) if p in survey.sizes and p not in ours
        ]
        self.foreign += [path for path in (WORDS, SAVES) if survey.sizes.get(path, -1) >= 0]
        self._arrived = {
            path for path in self.changed if survey.digest(self._spare(path)) == sha256(files[path])
        }

    def _spare(self, path: str) -> str:
        return STAGED + sha256(path.encode() + self._files[path])[:8]

    def replaced_words(self) -> list[str]:
        """The files of the user's own dictionaries that it would change or remove."""
        going = {*self.changed, *self._obsolete}
        own = self.survey.manifest.own_files()
        return [path for path in own if path in going and self.survey.digest(path)]

    @property
    def size(self) -> int:
        """The bytes to send."""
        return sum(len(self._files[path]) for path in self.changed if path not in self._arrived)

    def apply(self, progress: Progress = int, keep: Keep | None = None) -> None:
        """`keep(new path, data)` hears of each file of someone else's that is put aside."""
        call, sizes = self._remote.call, self.survey.sizes
        self._progress = progress
        for path in set(sizes) - set(map(self._spare, self._arrived)):
            if path.startswith(STAGED):
                call("os.remove", path)
        waiting = NOTICE in sizes
        if self.changed or self._obsolete or self.foreign:
            # The old version stays playable for as long as there is room to send beside it.
            if PACK in sizes and not waiting:
                for path in self.changed:
                    if blocks(len(self._files[path])) + _LEAST_FREE_BLOCKS <= self._free():
                        self._send(path)
            self._put_notice()
            waiting = True
            self._make_way(keep)
        for folder in (WORDS, SAVES):
            if sizes.get(folder) != -1:
                call("os.mkdir", folder)
        # Until the manifest is replaced, the old one must still name all that is ours.
        first = [path for path in (LOADER, MAIN) if path in self.changed]
        rest = [path for path in self.changed if path not in (LOADER, MAIN, MANIFEST)]
        doomed = self._obsolete + [p for p in rest if p in sizes and p not in self.foreign]
        for path in first:
            self._put(path)
        for path in doomed:
            call("os.remove", path)
        if doomed:
            self._remote.reset()  # so that littlefs sees the room at once
        for path in [MANIFEST] * (MANIFEST in self.changed) + sorted(rest, key=PACK.__eq__):
            if path == PACK and self._blocks_to_send(PACK) > self._free():
                call("os.remove", NOTICE)  # its block is needed, and with no pack nothing can run
                waiting = False
            self._put(path)
        if waiting:
            call("os.remove", NOTICE)

    def _free(self) -> int:
        return self._remote.room()[1]

    def _blocks_to_send(self, path: str) -> int:
        return 0 if path in self._arrived else blocks(len(self._files[path]))

    def _send(self, path: str) -> None:
        if path not in self._arrived:
            self._remote.write(self._spare(path), self._files[path], self._progress)
            self._arrived.add(path)

    def _put(self, path: str) -> None:
        self._send(path)
        self._remote.call("os.rename", self._spare(path), path)

    def _put_notice(self) -> None:
        if self.survey.digest(NOTICE) == sha256(self.contents.notice):
            return
        # Even a full flash can be updated: without its pack, main.py says that it needs flashing.
        if self._free() < blocks(len(self.contents.notice)) + 4 and PACK in self.survey.sizes:
            self._remote.call("os.remove", PACK)
            del self.survey.sizes[PACK]
            self.changed += [PACK] * (PACK not in self.changed)
        self._remote.write(STAGED, self.contents.notice)
        self._remote.call("os.rename", STAGED, NOTICE)

    def _make_way(self, keep: Keep | None) -> None:
        survey = self.survey
        for path in self.foreign:
            names = (f"{path}.bak{number or ''}" for number in count())
            digest = survey.digest(path)
            aside = next(
                n for n in names if n not in survey.sizes or (digest and survey.digest(n) == digest)
            )
            data = self._remote.read(path) if digest else b""
            if keep:
                keep(aside, data)
            if path == MAIN and digest:  # copied, so that the board always has a main.py
                self._remote.write(STAGED, data)
            self._remote.call("os.rename", STAGED if path == MAIN and digest else path, aside)
