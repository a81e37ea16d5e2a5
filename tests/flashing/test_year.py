"""A year on a virtual Pico, in which nothing is lost or doubled.

The games are played by the firmware on CPython, on the same littlefs that the commands then find.
A cut in a command leaves the flash as it was after some of that command's writes.
"""

import copy
import io
import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import pytest
from bench import files_in

from pickpocket.lattice import MOST_DAYS
from pickpocket.lattice.best import BestTable
from pickpocket.system.storage import Storage
from pickpocket_dict.pack import pack
from pickpocket_host.boards.loading import REFERENCE
from support.flash_files import Flash, FlashFiles, PowerCut
from support.harness import Rig, top
from support.lattice_play import build, enter, open_lattice

WORDS = ("LEAP", "DEALER", "PLEAT", "STEAL")


@dataclass
class Owed:
    """What the family may expect to find."""

    snaffles: int = 0
    days: Counter = field(default_factory=Counter)
    best: int = 0
    unfinished: tuple = ()  # the words of a game of Lattice that was left paused


class Year:
    def __init__(self, pickpocket, plug_in, folder, seed):
        self.pickpocket, self.plug_in, self.folder = pickpocket, plug_in, folder
        self.chance = random.Random(seed)
        self.date = datetime(2027, 1, 1, 19)
        self.owed, self.backups, self.own, self.cuts = Owed(), [], set(), 0
        self.path = folder / "device" / "littlefs.bin"
        self.command("flash", "--board", REFERENCE, "--language", "fr,nl")
        self.bundled = self.dictionaries()

    def dictionaries(self):
        return {data for path, data in files_in(self.path).items() if path.endswith(".ppd")}

    def command(self, *line, cut=False):
        before = bytearray(self.path.read_bytes()) if cut else None
        (journal := self.folder / "journal").write_bytes(b"")
        with self.plug_in(journal=journal) as device:
            result = self.pickpocket(*line, "--port", device.port)
        assert result.status == 0, result
        if cut:
            self.cuts += 1
            log = io.BytesIO(journal.read_bytes())
            last = self.chance.randrange(len(log.getvalue()) + 1)
            while log.tell() < last:
                place, size = int.from_bytes(log.read(4)), int.from_bytes(log.read(2))
                data = log.read(min(size, max(0, last - log.tell())))
                before[place : place + len(data)] = data
            self.path.write_bytes(before)

    def sitting(self, play, end=lambda rig: None):
        """The power may go during `end`. True if it did not."""
        flash = Flash(self.path.read_bytes())
        rig = Rig(None, files=FlashFiles(flash), date=self.date, seed=self.chance.randrange(999))
        play(rig)
        flash.writes = self.chance.randrange(25)
        with suppress(PowerCut):
            end(rig)
        self.path.write_bytes(flash.left or flash)
        self.cuts += bool(flash.left)
        return not flash.left

    def snaffle(self):
        def play(rig):
            rig.press("ENTER", "ENTER", "2", "ENTER", "A", "ENTER", "B", "ENTER", "ENTER")
            rig.press("Q", "END", "Y")

        def leave(rig):
            if rig.view().screen == "Winner":
                rig.press("T")

        while not self.sitting(play, leave):
            play = lambda rig: rig.press("ENTER", "ENTER")  # noqa: E731
        self.owed.snaffles += 1

    def start_lattice(self):
        def play(rig):
            open_lattice(rig)
            build(rig, "STREAEDLP", 3)
            enter(rig, *words)
            rig.press("PAUSE")

        if not self.owed.unfinished:
            self.owed.unfinished = words = WORDS[: self.chance.randint(1, len(WORDS))]
            self.sitting(play)

    def lattice(self):
        def end(rig):
            if rig.view().screen == "Paused":
                rig.press("ENTER")
                assert tuple(word for word, _ in top(rig).game.lists[0].items()) == words
                rig.press("BREAK", "END")

        self.start_lattice()
        words, owed = self.owed.unfinished, self.owed
        while not self.sitting(open_lattice, end):
            pass
        owed.days[f"day-{self.date.date()}"] += 1
        owed.best, owed.unfinished = max(owed.best, len(words)), ()

    def update(self):
        own = self.folder / f"the-family-s-words-{len(self.own)}.ppd"
        own.write_bytes(pack({"MOT" + "S" * len(self.own): 0}, language="fr"))
        if self.chance.random() < 0.7:
            self.command("flash", "--dict", own, cut=True)
        self.command("flash", "--dict", own)
        self.own.add(own.read_bytes())

    def backup(self):
        self.command("device", "backup", path := self.folder / f"{len(self.backups)}.zip")
        self.backups.append((path, copy.deepcopy(self.owed)))

    def restore(self):
        if self.backups:
            path, then = self.chance.choice(self.backups)
            self.command("device", "restore", path, cut=True)
            assert self.found() in (self.expected(self.owed), self.expected(then))
            self.command("device", "restore", path)
            self.owed = copy.deepcopy(then)

    def expected(self, owed):
        days = dict(sorted(owed.days.items())[-MOST_DAYS:])
        return owed.snaffles, days, owed.best, bool(owed.unfinished)

    def found(self):
        storage = Storage(FlashFiles(bytearray(self.path.read_bytes())))
        standings = storage.load("snaffle-standings")
        days = {name: len(storage.load(name)) for name in storage.names("day-")}
        best = [score.found for score in BestTable(storage, "D3x300@en").scores]
        assert not storage.problems and not [n for n in storage.files.names() if ".bad" in n]
        games = standings["ever"][0][2] if standings else 0
        return games, days, sum(best), bool(storage.names("lattice-game-"))


@pytest.mark.parametrize("seed", [1])
@pytest.mark.slow
def test_a_year(pickpocket, plug_in, small_words, tmp_path, seed):
    year = Year(pickpocket, plug_in, tmp_path, seed)
    events = [year.snaffle, year.lattice] * 24 + [year.start_lattice] * 10
    events += [year.update] * 3 + [year.backup, year.restore] * 5
    year.chance.shuffle(events)
    for event in events:
        year.date += timedelta(days=year.chance.choice((0, 10)))
        event()
        assert year.found() == year.expected(year.owed), (year.date, event.__name__)
        assert year.dictionaries() == year.bundled | year.own
    assert year.cuts > 15
    year.command("device", "doctor")
