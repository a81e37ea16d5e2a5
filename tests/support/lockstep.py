"""Play on CPython, where a test can see the game, then do the same on real MicroPython."""

from zlib import crc32


class Recorder:
    """Stands for a Handheld, and remembers what was done to it and what its panel showed."""

    def __init__(self, handheld):
        self._handheld = handheld
        self._steps = []

    def __getattr__(self, name):
        return getattr(self._handheld, name)

    def press(self, *codes):
        self._handheld.press(*codes)
        self._steps.append(("press", codes))

    def run(self, ms):
        self._handheld.run(ms)
        self._steps.append(("run", (ms,)))

    def look(self):
        self._steps.append(("look", (crc32(self.panel.pixels()), str(self.view()))))

    def repeat_on(self, other):
        assert any(name == "look" for name, _ in self._steps)
        for name, values in self._steps:
            if name == "look":
                assert crc32(other.panel.pixels()) == values[0], f"{other.view()}\n--\n{values[1]}"
            else:
                getattr(other, name)(*values)
        return other
