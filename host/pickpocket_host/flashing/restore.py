"""Put a backup's files on a board: all of them, or none."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from pickpocket.errors import PickpocketError
from pickpocket_host.backup_format import folders_of
from pickpocket_host.boards.mcus import BLOCK, KB
from pickpocket_host.files import sha256
from pickpocket_host.flashing import journal
from pickpocket_host.flashing.remote import DamagedError, FullError, Remote
from pickpocket_host.flashing.survey import STAGED, Survey
from pickpocket_host.packing.contents import MANIFEST, PACK, SAVES, word_name
from pickpocket_host.packing.reserve import INLINE_BYTES, blocks

_ADVICE = "flash fewer languages with --language, then restore it. Nothing was changed"


def restore(survey: Survey, files: Mapping[str, bytes], exact: bool = True) -> None:
    """With `exact`, saves that the backup lacks go."""
    remote, sizes = survey.remote, survey.sizes
    files = {**_record(survey, files), **files}
    changed = {
        path: data
        for path, data in files.items()
        if survey.digest(path) != sha256(data) and not journal.is_litter(path)
    }
    if survey.damaged:
        raise DamagedError(remote.port)
    folders = folders_of(changed) | {SAVES}
    _check_way(sizes, folders, changed)
    saves = [path for path, size in sizes.items() if path.startswith(SAVES + "/") and size >= 0]
    extra = [path for path in saves if exact and path not in files and not journal.is_litter(path)]
    if not (changed or extra):
        return
    going = [sizes[path] for path in saves if journal.is_litter(path)]
    going += [sizes[path] for path in (*changed, *extra) if path in sizes]
    short = _whole_blocks(list(map(len, changed.values()))) - _whole_blocks(going) - survey.free
    # What the small files that go will free cannot be told, so the benefit of the doubt is given.
    if short > sum(size <= INLINE_BYTES for size in going):
        raise PickpocketError(
            f"too little room: the backup needs about {short * BLOCK // KB} KB more; {_ADVICE}"
        )
    journal.sweep(remote)
    new_folders = sorted(folders - set(sizes))
    if _apply(remote, new_folders, changed, extra):
        return
    if not (survey.digest(PACK) and _apply_for_pack(remote, new_folders, changed, extra)):
        raise PickpocketError(f"too little room for the backup: {_ADVICE}")


def _whole_blocks(sizes: Collection[int]) -> int:
    return sum(blocks(size) for size in sizes if size > INLINE_BYTES)


def _check_way(sizes: Mapping[str, int], folders: Collection[str], files: Collection[str]) -> None:
    clashes = [path for path in folders if sizes.get(path, -1) >= 0]
    clashes += [path for path in files if sizes.get(path) == -1 or path in folders]
    if clashes:
        raise PickpocketError(
            f"{min(clashes)} would have to be both a file and a folder: "
            "rename it on the board or in the backup. Nothing was changed"
        )


def _apply(
    remote: Remote,
    folders: Collection[str],
    files: Mapping[str, bytes],
    removed: Collection[str],
    to_leave: int = 0,
) -> bool:
    """False, with the board as it was, if it would not be left `to_leave` free blocks."""
    sizes = remote.listing()
    freed = _whole_blocks([sizes[path] for path in (*files, *removed) if path in sizes])
    try:
        for folder in folders:
            remote.call("os.mkdir", folder)
        journal.stage(remote, files, removed)
        fits = remote.room()[1] + freed >= to_leave
    except FullError:
        fits = False
    if fits:
        journal.commit(remote)
    else:
        remote.reset()  # which closes the file that did not fit
        journal.sweep(remote)
        for folder in sorted(set(folders) & set(remote.listing()), reverse=True):
            remote.call("os.rmdir", folder)
    return fits


def _apply_for_pack(
    remote: Remote, folders: Collection[str], files: Mapping[str, bytes], removed: Collection[str]
) -> bool:
    """The game's pack lends its room, so that the new files can lie beside the old.

    If the cable comes out meanwhile, the board asks to be flashed, and has the old or the new.
    """
    pack = remote.read(PACK)
    remote.call("os.remove", PACK)
    remote.reset()
    applied = _apply(remote, folders, files, removed, blocks(len(pack)))
    remote.reset()
    remote.write(STAGED, pack)
    remote.call("os.rename", STAGED, PACK)
    return applied


def _record(survey: Survey, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Restored dictionaries are the user's: `doctor` checks them and `--remove-dict` knows them."""
    before = survey.manifest
    words = {
        p: sha256(data) for p, data in files.items() if p.endswith((".ppd", ".roots", ".defs"))
    }
    words = {path: digest for path, digest in words.items() if word_name(path)}
    own = sorted({*before.own, *map(word_name, words)})
    after = replace(before, own=own, files=before.files | words)
    return {MANIFEST: after.encode()} if before.files and after != before else {}
