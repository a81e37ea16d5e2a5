"""A finished game is filed exactly once, and a save of the wrong shape is treated as damaged."""

import errno
import json
import zlib
from datetime import datetime
from itertools import count

import pytest

from pickpocket.drivers.folder import Folder
from pickpocket.lattice.screens.menu import LatticeMenu
from pickpocket.system.storage import Storage
from pickpocket_host.boards.mcus import MCUS
from pickpocket_host.packing.image import littlefs_image
from support.flash_files import Flash, FlashFiles, PowerCut
from support.harness import Rig
from support.lattice_play import build, enter, open_lattice

TODAY = datetime(2026, 12, 25, 20)


def switch_on(flash):
    return Rig(None, files=FlashFiles(flash), date=TODAY)


def after_each_cut(play, end, files=None):
    """The device, switched on again after a cut at each write that `end` makes."""
    empty = littlefs_image(files or {}, MCUS["pico-w"])[0]
    for writes in count():
        flash = Flash(empty)
        rig = switch_on(flash)
        play(rig)
        flash.writes = writes
        try:
            end(rig)
        except PowerCut:
            yield switch_on(flash.left)
        else:
            assert writes > 3
            return


def sound(text):
    return f"# pickpocket 1 {zlib.crc32(text.encode()):08x}\n{text}".encode()


def test_a_win_at_snaffle_counts_once_at_every_cut():
    def play(rig):
        rig.press("ENTER", "ENTER", "ENTER", "END", "Y")

    game = {"/saves/snaffle-game-en.sav": sound("players AB CD\nletters CATS\ndraw 3\nAB CAT Y\n")}
    for rig in after_each_cut(play, lambda rig: rig.press("T"), game):
        rig.press("ENTER", "ENTER")
        if rig.view().screen == "Winner":
            rig.press("T")
        assert ["AB", 1, 1, 1] in rig.app.storage.load("snaffle-standings")["ever"]
        assert "snaffle-last.sav" in rig.app.storage.files.names()


def test_a_game_of_lattice_has_one_row_at_every_cut():
    def play(rig):
        open_lattice(rig)
        build(rig, "STREAEDLP", 3)
        enter(rig, "LEAP")
        rig.press("PAUSE", "ENTER")

    for rig in after_each_cut(play, lambda rig: rig.press("BREAK", "END")):
        open_lattice(rig)
        if rig.view().screen == "Paused":
            rig.press("ENTER", "BREAK", "END")
        assert len(rig.app.storage.load("day-2026-12-25")) == 1
        assert not [name for name in rig.app.storage.files.names() if not name.endswith(".sav")]


def test_no_best_score_is_lost_at_any_cut_while_old_tables_are_gathered():
    old = {f"/saves/best-{n}x60@en.sav": sound(f'[["ANN", {n}, 9, 1, "", false]]') for n in (4, 5)}

    def play(rig):
        open_lattice(rig)
        build(rig, "STREAEDLP", 3)
        enter(rig, "LEAP")
        rig.press("PAUSE", "ENTER")

    for rig in after_each_cut(play, lambda rig: rig.press("BREAK", "END"), old):
        open_lattice(rig)
        if rig.view().screen == "Paused":
            rig.press("ENTER", "BREAK", "END")
        assert rig.app.storage.names("best-") == []
        lines = rig.app.storage.files.open("lattice-best.sav").read().decode().splitlines()[1:]
        assert lines[:2] == ["4x60@en\tANN\t4\t9\t1\t", "5x60@en\tANN\t5\t9\t1\t"]
        assert len(lines) == 3 and lines[2].count("PLAYER") == 1


def test_a_change_of_several_saves_fails_as_a_whole(tmp_path):
    class NearlyFull(Folder):
        def write(self, name, parts):
            if name.startswith("b"):
                raise OSError(errno.ENOSPC, "No space left on device")
            super().write(name, parts)

    storage = Storage(NearlyFull(str(tmp_path)))
    storage.save("a", 1)
    storage.save("c", 1)
    assert not storage.together(
        lambda: (storage.save("a", 2), storage.save("b", 2), storage.delete("c"))
    )
    assert storage.problems == [("disk_full", "b")]
    assert storage.files.names() == ["a.sav", "c.sav"] and storage.load("a") == 1


GAME = {
    "letters": "STREAEDLP", "size": 3, "qu": False, "code": "", "built": True, "words": "en",
    "name": "A", "seconds": 60, "shortest": 4, "ms": 0, "helped": False, "turn": 0, "lists": [[]],
}  # fmt: skip
WRONG = {
    "settings": [{"words": 5}],
    "snaffle-settings": [{"pick": ["1"]}, {"limit": "10"}],
    "snaffle-words-en": [],
    "snaffle-latest-en": [[1, 2]],
    "snaffle-standings": [{"hour": 0, "evening": [], "ever": [["AB", "1", 1, 1]]}, {"hour": 0}],
    "lattice-settings": [{"size": 99}, {"bar": "huge"}, {"size": 4.0}],
    "lattice-seen": [],
    "lattice-game-en": [GAME | {"ms": "0"}, GAME | {"lists": []}, GAME | {"turn": 2}],
    "lattice-best": [],
    "best-5x300@en": [[["ANN", "1", 2, 3, "", False]]],
    "day-2026-12-25": [],
    "report-1": [GAME],
}


def tour(folder, name):
    """To where that save is read, passing over any notice."""
    rig = Rig(folder, date=TODAY)

    def press(*codes):
        for code in codes:
            while rig.view().screen == "Notice":
                rig.press("ENTER")
            rig.press(code)

    if name.startswith("snaffle"):
        press("ENTER", "ENTER", "ENTER", "END", "Y", "T")
    else:
        row = {"lattice-best": "best", "best-5x300@en": "best", "day-2026-12-25": "today"}
        row = (row | {"report-1": "reports"}).get(name, "play")
        press("ENTER", "DOWN", "ENTER", *["DOWN"] * LatticeMenu.names.index(row), "ENTER")


@pytest.mark.parametrize("name", WRONG)
def test_a_save_of_the_wrong_shape_is_set_aside(tmp_path, name):
    for number, value in enumerate([[["x"], 1], *WRONG[name]]):
        folder = tmp_path / str(number)
        folder.mkdir()
        (folder / "snaffle-game-en.sav").write_bytes(sound("players A B\nletters CAT\ndraw 1\n"))
        (folder / f"{name}.sav").write_bytes(sound(json.dumps(value)))
        tour(folder, name)
        assert (folder / f"{name}.bad1").read_bytes() == sound(json.dumps(value))


def test_a_missing_file_is_known_by_name_not_by_number(tmp_path, monkeypatch):
    """It is 44 in MicroPython's WebAssembly build."""

    class Web(Folder):
        def open(self, name):
            raise OSError(44)

    monkeypatch.setattr(errno, "ENOENT", 44)
    storage = Storage(Web(str(tmp_path)))
    assert storage.load("settings") is None and not storage.problems
