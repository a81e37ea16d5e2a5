"""Seeded evenings of careless play: keys are pressed twice, the power goes and the date is wrong.

Each keeps its own account of what was played, and holds the device to it.
"""

import json
import random
from collections import Counter
from datetime import datetime, timedelta
from itertools import count

from pickpocket.drivers.folder import Folder
from support.harness import Rig, top
from support.lattice_play import hidden_words
from support.snaffle_play import at_verdict, entry, makeable

FIRST_DAY = datetime(2026, 12, 28, 19)
NO_DATE = datetime(2021, 1, 1)
_FUSES = (0, 0, 1, 1, 2, 3, *range(4, 16), *[None] * 10)


class PowerCut(BaseException):
    pass


class Fused(Folder):
    """The power goes in the middle of a change to the files, once `fuse` of them have been made."""

    fuse = None

    def _burn(self):
        if self.fuse is not None:
            self.fuse -= 1
            if self.fuse < 0:
                raise PowerCut

    def write(self, name, parts):
        data = b"".join(parts)
        super().write(name, [data[: len(data) // 2]])
        self._burn()
        super().write(name, [data])

    def rename(self, old, new):
        self._burn()
        super().rename(old, new)

    def remove(self, name):
        self._burn()
        super().remove(name)


class Evening:
    """`runs` has the lines that play it again: a list for each time that it was switched on.

    If it `tears`, the power also goes while a save is being written, which no line can repeat.
    """

    def __init__(self, data, seed, size="320x240", tears=True):
        self.data, self.size, self.tears = data, size, tears
        self.chance = random.Random(seed)
        self.date = FIRST_DAY
        self.runs = []
        self.tally = Counter()  # of the mishaps
        self.switch_on()

    def switch_on(self):
        self.files = Fused(str(self.data))
        seed = self.chance.randrange(1000)
        self.rig = Rig(self.data, self.size, seed, date=self.date, files=self.files)
        self.runs.append([f"seed {seed}"])
        self.set_date(self.date)

    def set_date(self, date):
        self.date = self.rig.date = date
        self.runs[-1].append(f"date {date.year} {date.month} {date.day} 0 {date.hour} 0")

    def maybe(self, odds):
        return self.chance.random() < odds

    def screen(self):
        return type(top(self.rig)).__name__

    def wait(self, ms):
        self.runs[-1].append(f"wait {ms}")
        self.rig.ms += ms
        self.rig.run(0)

    def press(self, *codes):
        for code in codes:
            self.runs[-1].append(f"press {code} {self.screen()}")
            self.rig.press(code)
            assert self.screen() != "Notice", self.rig.view()

    def fumble(self, code):
        """Press it, perhaps twice, and then take the time to look."""
        self.press(code)
        if self.maybe(0.5):
            self.tally["doubled"] += 1
            self.wait(self.chance.choice((20, 120, 250)))
            self.press(code)
        self.wait(2100)

    def cut(self):
        self.tally["cuts"] += 1
        if self.maybe(0.5):
            self.upset_the_date()
        self.switch_on()

    def upset_the_date(self):
        self.tally["dates"] += 1
        days = self.chance.choice((-2, -1, 1, 2, 3, 4000))
        self.set_date(NO_DATE if self.maybe(0.15) else FIRST_DAY + timedelta(days))

    def survives(self, action, *values):
        """False if the power went while that was being saved."""
        self.files.fuse = self.chance.choice(_FUSES) if self.tears else None
        try:
            action(*values)
        except PowerCut:
            self.tally["torn"] += 1
            self.switch_on()
            return False
        self.files.fuse = None
        return True

    def choose(self, row):
        while top(self.rig).names[top(self.rig).index] != row:
            self.press("DOWN")

    def enter(self, game):
        """From wherever a cut or a doubled key has led, into the game; past any pause."""
        while self.screen() in ("Welcome", "MainMenu", "Paused"):
            if self.screen() == "MainMenu":
                self.choose(game)
            self.press("ENTER")
            self.wait(2100)

    def saved(self, name):
        path = self.data / f"{name}.sav"
        return json.loads(path.read_bytes().partition(b"\n")[2]) if path.exists() else None


class Snaffle(Evening):
    NAMES = ("A", "B")

    def play(self, games, moves):
        ever = {name: [0, 0] for name in self.NAMES}  # games and points
        for _ in range(games):
            self.set_up()
            for _ in range(moves):
                self.move()
            for name, words, misses in zip(self.NAMES, *self.position()[1:], strict=True):
                ever[name][0] += 1
                ever[name][1] += sum(len(word) - 2 for word in words) - misses
            self.end()
            assert {row[0]: row[2:] for row in self.saved("snaffle-standings")["ever"]} == ever
            assert {row[0]: row[3] for row in self.saved("players")} == {
                name: played for name, (played, _) in ever.items()
            }

    def set_up(self):
        self.enter("snaffle")
        self.press("2", "ENTER", "A", "ENTER", "B", "ENTER")
        self.fumble("ENTER")
        self.press(*["SPACE"] * 6)

    def position(self):
        game = top(self.rig).game
        return (
            game.drawn,
            [sorted(p.words) for p in game.players],
            [p.penalties for p in game.players],
        )

    def move(self):
        before = drawn, words, misses = self.position()
        words, misses = [list(each) for each in words], list(misses)
        seat, kind = self.chance.randrange(2), self.chance.choice("ddddyyynmpc")
        made = sorted(makeable(top(self.rig).game.pool)) if kind in "yn" else []
        word = self.chance.choice(made) if made else "QQZZX"
        if kind == "p":
            self.fumble("BREAK")
            whole = True
        elif kind == "c":
            self.cut()
            whole = True
        elif kind == "d":
            drawn += 1
            whole = self.survives(self.press, "SPACE")
        else:
            if made and kind == "y":
                words[seat] = sorted([*words[seat], word])
            else:
                misses[seat] += 1
            whole = self.claim(seat, word, kind.upper() if made else "", before)
        self.enter("snaffle")
        after = drawn, words, misses
        if entry(self.rig):  # the verdict was lost with the power, and the claim is open again
            assert not whole and self.position() == before and entry(self.rig).seat == seat
            self.press(*word, "ENTER", *([kind.upper()] if made else []))
            self.wait(2100)
        assert self.position() == after or (not whole and self.position() == before)

    def claim(self, seat, word, answer, before):
        self.fumble("10"[seat])
        self.press(*word)
        if self.maybe(0.25):  # switching off is no way out of a claim
            self.cut()
            self.enter("snaffle")
            assert self.position() == before and entry(self.rig).seat == seat
            self.press(*word)
        if answer:
            self.fumble("ENTER")
            assert at_verdict(self.rig)
        return self.survives(self.fumble, answer or "ENTER")

    def end(self):
        """Until the game has been filed, however often the power goes."""
        for attempt in count():
            assert attempt < 20
            if self.screen() == "Table":
                self.fumble("END")
                self.survives(self.fumble, "Y")
            elif self.maybe(0.3):
                self.cut()
            else:
                assert self.screen() == "Winner"
                self.survives(self.fumble, "N")
            if not (self.data / "snaffle-game-en.sav").exists():
                return
            self.enter("snaffle")


class Lattice(Evening):
    def play(self, games, words):
        self.dailies = set()
        for number in range(games):
            self.upset_the_date()
            row = ("play", "daily", "party")[number % 3]
            if row == "daily" and self.date == NO_DATE:
                self.set_date(FIRST_DAY)
            self.round(row, words)

    def lists(self):
        return [sorted(word for word, _ in each.items()) for each in top(self.rig).game.lists]

    def round(self, row, words):
        self.enter("lattice")
        self.choose(row)
        if row == "party":
            self.press("N", "A", "ENTER", "B")
        self.fumble("ENTER")
        while self.screen() != "Play":
            self.press("ENTER")
        game, hidden = top(self.rig).game, sorted(hidden_words(self.rig))
        if game.party:
            self.wait(game.seconds * 1000)
            self.wait(2100)
        lists = [[] for _ in game.lists]
        for seat in range(len(lists)):
            self.type_list(lists, seat, self.chance.sample(hidden, words))
            if seat + 1 < len(lists):
                self.fumble("BREAK")
                assert top(self.rig).game.turn == seat + 2
        self.finish(lists, game.party)
        if game.daily:
            self.dailies.add(datetime.fromisoformat(game.daily))
            self.check_streak()

    def type_list(self, lists, seat, words):
        """A cut may lose the words since the last save, and nothing else."""
        safe = set()
        for word in words:
            self.press(*word)
            self.fumble("ENTER")
            lists[seat] = sorted([*lists[seat], word])
            assert self.lists() == lists
            if self.maybe(0.3):
                self.press("PAUSE")
                safe = set(lists[seat])
                self.fumble("ENTER")
            if self.maybe(0.3):
                self.cut()
                self.enter("lattice")
                kept = self.lists()[seat]
                assert safe <= set(kept) <= set(lists[seat])
                lists[seat] = kept
            assert self.screen() == "Play" and self.lists() == lists

    def day_rows(self):
        name = "day-" + (self.rig.app.clock.date() or "tonight")
        return self.saved(name) or []

    def finish(self, lists, party):
        """The round is filed once, whole, however often the power goes."""
        self.press("PAUSE", "ENTER")
        before = self.day_rows()
        while (self.data / "lattice-game-en.sav").exists():
            self.enter("lattice")
            assert self.lists() == lists
            if self.screen() != "Play":
                self.wait(100)
            elif party:
                self.survives(self.fumble, "BREAK")
            elif self.maybe(0.5):
                self.survives(self.wait, 400_000)
            else:
                self.press("PAUSE")
                self.survives(self.fumble, "END")
        rows = self.day_rows()
        assert rows[: len(before)] == before
        assert [row[2] for row in rows[len(before) :]] == [len(words) for words in lists]
        self.wait(2100)
        if self.screen() == "Result":
            self.fumble("N")

    def check_streak(self):
        self.enter("lattice")
        streak = self.rig.firmware.module("pickpocket.lattice.streak").Streak(
            self.rig.app.storage, "en"
        )
        for day in self.dailies:
            if day + timedelta(1) not in self.dailies:
                run = next(n for n in count() if day - timedelta(n) not in self.dailies)
                assert streak.days(day.date().isoformat()) == run
