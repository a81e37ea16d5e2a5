"""Races on a board's twin, from the contacts to the winner, with the real driver and no screens."""

import random
from collections import Counter
from functools import partial

from pickpocket.snaffle.race import NOBODY, Race
from support.harness import app_of, top


def tell(race, pick_keys, key):
    """Pass a key to a race, as a table does."""
    seat = pick_keys.index(key.base) if key.base in pick_keys and not key.repeat else NOBODY
    race.watch(seat, key.down, key.at)
    if seat != NOBODY and key.down and not key.shifted:
        race.press(seat, key.at)


class Track:
    def __init__(self, device, seed=0):
        self._device = device
        self._keys = app_of(device).keys
        app_of(device).screens.listener = top(device)  # as a table is
        device.finish_drawing()  # the app tells the driver that races may come
        self._race = Race(len(self._keys.pick), 0)
        self._chance = random.Random(seed)
        self.resolution_us = round(device.board["keyboard"]["resolution_ms"] * 1000)

    def _poll(self):
        race = self._race
        while key := self._keys.poll(self._device.clock.ticks()):
            tell(race, self._keys.pick, key)
        if race.leaders and race.winner == NOBODY:  # a table decides as soon as the keys run dry
            race.decide()

    def _wait(self, us):
        clock = self._device.clock
        end = clock.us + us
        while clock.us < end:
            clock.advance(min(end - clock.us, 3000))
            self._poll()

    def run(self, delays, names=None):
        """The winner, when each seat presses after its delay in microseconds."""
        clock, names = self._device.clock, names or self._keys.pick
        start = clock.us + self._chance.randrange(self.resolution_us * 2)
        for seat, delay in delays.items():
            clock.at(start + delay, partial(self._device.keyboard.move, names[seat], True))
        self._wait(start - clock.us + max(delays.values()) + 9000 + 2 * self.resolution_us)
        for seat in delays:
            self._device.keyboard.move(names[seat], False)
        self._wait(13_000 + 2 * self.resolution_us)
        winner = self._race.winner
        self._race.reset()
        return winner

    def dead_heats(self, count):
        return Counter(self.run(dict.fromkeys(range(4), 0)) for _ in range(count))

    def upsets(self, count):
        """How many of these races, won by just over the stated resolution, go to the loser."""
        pairs = (self._chance.sample(range(4), 2) for _ in range(count))
        gap = self.resolution_us + 1
        return sum(self.run({first: 0, second: gap}) != first for first, second in pairs)
