"""Saves: whole after a power cut on real littlefs, bounded, and never lost to damage."""

import json

import pytest

from pickpocket import lattice
from pickpocket.drivers.folder import Folder
from pickpocket.lattice import best, days, saving, scores
from pickpocket.system.storage import Settings, Storage
from support.harness import Rig
from support.lattice_play import build, enter, open_lattice
from support.littlefs_rig import FLASH

# Each kind of save is made with the power cut at its first block write, its second, and so on.
POWER_CUTS = """
from pickpocket.lattice.saving import save_report
from pickpocket.lattice.best import BEST, BestTable, file_best
from pickpocket.lattice.days import file_today
from pickpocket.lattice.scores import Score
from pickpocket.snaffle.record import replay
from pickpocket.snaffle.rules import Game
from pickpocket.snaffle.saving import SavedGame
from pickpocket.snaffle.screens.opening import saved_record

def everything(storage):
    lines = saved_record(storage, SavedGame(storage, "en"))
    game = lines and replay("".join(lines).split("\\n"), None)
    names = [n for n in storage.names("") if not n.startswith("snaffle") and n != BEST]
    found = {n: storage.load(n) for n in names}
    found["best"] = [score.row() for score in BestTable(storage, "5x300@en").scores]
    assert not storage.problems, storage.problems
    found["snaffle"] = game and "".join(game.record())
    return found

def settings(storage):
    values = Settings(storage, "settings", {"n": 0})
    values["n"] += 1
    values.save()

game = Game(["A", "B"], "E" * 105)
def snaffle(move, undone=False):
    if move == "draw":
        game.draw()
    elif move == "claim":
        game.settle(game.claims(0, "E" * 40)[0], False)
    now = replay(game.lines(True), None) if undone else game
    return lambda storage: SavedGame(storage, "en").save(now, undone)

big = {"lists": [[" 1WORD" * 40] * 30]}
def saves():
    yield settings
    yield settings
    for found in (5, 6):
        score = Score("ZOE", found, 50, 9, "2026-12-25", False)
        yield lambda storage: file_best(storage, "5x300@en", score)
        yield lambda storage: file_today(storage, "5x300@en", score)
        yield lambda storage: save_report(storage, big)
        yield lambda storage: storage.save("lattice-game-en", [found, big])
    yield snaffle("start")
    for _ in range(40):
        yield snaffle("draw")
    while len(game.record()) < 5:
        yield snaffle("claim")
    yield snaffle("", undone=True)

flash, count = formatted(24), 0
for save in saves():
    before, old = bytes(flash.data), on(flash, everything)
    on(flash, save)
    new = on(flash, everything)
    assert new != old
    for restarted in cuts(before, save):
        count += 1
        assert on(restarted, everything) in (old, new), count
        assert on(restarted, lambda storage: storage.save("after", 1))
print(count)
"""

# The value grows past what littlefs keeps in a folder's own blocks, shrinks, and is deleted.
SAVED_OFTEN = """
VALUES = ["x" * size for size in list(range(0, 600, 25)) + [10, 10, 11]]
VALUES += [None, "x" * 20, "x" * 21]
done, rewrites = [], []

def play(storage):
    done.clear()
    rewrite = storage.files.rewrite
    storage.files.rewrite = lambda name, data: (rewrites.append(name), rewrite(name, data))
    for value in VALUES:
        if value is None:
            storage.delete("latest")
        else:
            storage.save_often("latest", value)
        if storage.problems:
            return
        done.append(value)

def read(storage):
    value = storage.load("latest")
    assert not storage.problems, storage.problems
    return value

flash, count = formatted(16), 0
on(flash, read)
before = bytes(flash.data)
on(flash, play)
assert on(flash, read) == VALUES[-1] and len(rewrites) == len(VALUES) - 4, len(rewrites)
for restarted in cuts(before, play):
    count += 1
    # A removal that fails is not reported, so the value before it may still be there.
    last = len(done) - (done[-1:] == [None])
    assert on(restarted, read) in ([None] + VALUES)[last : len(done) + 2], count
    assert on(restarted, lambda storage: storage.save_often("latest", 1))
print(count)
"""


def test_a_power_cut_at_every_block_write_leaves_the_old_or_the_new(mp64):
    assert int(mp64.run(FLASH + POWER_CUTS)) > 250


def test_a_power_cut_in_a_rewrite_in_place_leaves_the_old_or_the_new(mp64):
    assert int(mp64.run(FLASH + SAVED_OFTEN)) > 40


def test_a_rewrite_that_fails_falls_back_on_a_new_file(tmp_path):
    class Stubborn(Folder):
        def rewrite(self, name, data):
            raise OSError(5)

    storage = Storage(Stubborn(str(tmp_path), on_littlefs=True))
    assert storage.save_often("x", 1) and storage.save_often("x", 22)
    assert storage.load("x") == 22 and not storage.problems


@pytest.fixture
def storage(tmp_path):
    return Storage(Folder(str(tmp_path)))


def test_a_save_is_a_header_and_plain_json(storage, tmp_path):
    value = {"b": [1, [], {}, "é"], "a": None}
    storage.save("x", value)
    assert json.loads((tmp_path / "x.sav").read_text().split("\n", 1)[1]) == value
    (tmp_path / "y.sav").write_bytes(b'# pickpocket 1 62c33e8d\n{"size": 4}')
    assert storage.load("y") == {"size": 4}


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-3], "A saved file is damaged"),
        (lambda data: b"", "A saved file is damaged"),
        (lambda data: data.replace(b"fr", b"nl"), "A saved file is damaged"),
        (lambda data: data.replace(b"pickpocket 1", b"pickpocket 2"), "needs a newer Pickpocket"),
    ],
)
def test_a_file_that_cannot_be_used_is_set_aside_with_a_message(tmp_path, spoil, message):
    for number in (1, 2):
        Rig(tmp_path).press("RIGHT", "ENTER")
        spoilt = spoil((tmp_path / "settings.sav").read_bytes())
        (tmp_path / "settings.sav").write_bytes(spoilt)
        view = Rig(tmp_path).view()
        assert message in view and f"settings.bad{number}" in view
        assert (tmp_path / f"settings.bad{number}").read_bytes() == spoilt


@pytest.mark.parametrize(("name", "keys"), [("lattice-game-en", ["DOWN"]), ("snaffle-game-en", [])])
def test_a_sound_file_that_holds_no_game_is_set_aside(storage, tmp_path, name, keys):
    storage.save(name, {"letters": "?"})
    rig = Rig(tmp_path)
    rig.press("ENTER", *keys, "ENTER")
    assert f"{name}.bad1" in rig.view()


def test_a_full_disk_is_reported_and_the_game_goes_on(tmp_path):
    class Full(Folder):
        def write(self, name, parts):
            super().write(name, [b"half"])
            raise OSError(28, "No space left on device")

    rig = Rig(tmp_path, files=Full(str(tmp_path)))
    open_lattice(rig)
    build(rig, "STREAEDLP", 3)
    assert "the storage is full" in rig.view()
    enter(rig, "LEAP")
    rig.press("BREAK", "END", "S")
    assert "1 of" in rig.view() and "Saved" not in rig.view().lines()[:-1]
    assert list(tmp_path.iterdir()) == []


def test_nothing_is_written_twice_and_unknown_settings_are_kept(storage):
    storage.save("settings", {"newer": 1})
    settings = Settings(storage, "settings", {"size": 5})
    settings["size"] = 4
    settings.save()
    storage.files.write = None
    settings.save()
    assert storage.load("settings") == {"newer": 1, "size": 4}


def test_scores_and_reports_are_bounded(storage, tmp_path):
    for number in range(100):
        score = scores.Score(f"P{number}", number, 100, 1, f"2026-01-0{1 + number // 50}", False)
        best.file_best(storage, "5x300@en", score)
        told = best.file_best(storage, f"4x{number}@en", score)
        days.file_today(storage, "5x300@en", score)
        saving.save_report(storage, {})
    table = best.BestTable(storage, "5x300@en")
    assert told == "tables_full" and len(best.table_names(storage)) == 60
    assert [score.found for score in table.scores] == list(range(99, 91, -1))
    assert len(storage.load("day-2026-01-02")) == lattice.MOST_IN_A_DAY
    assert saving.report_numbers(storage) == list(range(95, 101))


def test_a_write_that_finds_no_block_at_first_is_tried_again(tmp_path):
    class Stale(Folder):
        refusals = 1

        def write(self, name, parts):
            self.refusals -= 1
            if self.refusals >= 0:
                raise OSError(28, "No space left on device")
            super().write(name, parts)

    storage = Storage(Stale(str(tmp_path)))
    assert storage.save("x", 1) and storage.load("x") == 1 and not storage.problems
