"""A finger on a Rig, by the same code as the simulator's mouse and the page's finger."""

from pickpocket.system.keys import Key


def shaping(rig):
    return rig.firmware.module("pickpocket_host.emulator.onboard.shaping")


def reshape(rig, width, height, finger):
    """As a page does."""
    rig.app.clock.settable = False
    shaping(rig).reshape(rig.app, width, height, finger)
    rig.run(0)


class Finger:
    def __init__(self, rig):
        self.rig = rig
        self.pointer = rig.firmware.module("pickpocket_host.emulator.onboard.pointer").Pointer(
            rig.app
        )

    def wait(self, ms):
        """It watches the screen meanwhile."""
        self.rig.run(0)
        self.pointer.look(self.rig.ticks_ms())
        for passed in range(0, ms, 50):
            self.rig.run(min(50, ms - passed))
            self.pointer.look(self.rig.ticks_ms())

    def place_of(self, text, beside=None):
        """The middle of a text. `beside` is another that shares its area."""
        texts = self.rig.view().texts
        areas = [each.area for each in texts if beside in (None, each.text)]
        x, y, width, height = next(t.rect for t in texts if t.text == text and t.area in areas)
        return x + width // 2, y + height // 2

    def place_of_tile(self, tile):
        x, y, side, _ = next(r for r, codes in self.rig.view().buttons if codes == [f"TILE{tile}"])
        return x + side // 2, y + side // 2

    def take(self, codes):
        for code in codes:
            self.rig.app.input.stray.lift()
            self.rig._keys.queue.extend(
                Key(code, "AIMED", self.rig.ticks_ms(), down) for down in (True, False)
            )
        self.wait(0)
        return list(codes)

    def press(self, place):
        return self.take(self.pointer.press(*place, 8, self.rig.ticks_ms()))

    def tap(self, place, times=1, ms=150):
        """Returns the codes that came of it."""
        codes = []
        for _ in range(times):
            codes += self.press(place) + self.take(self.pointer.release())
            self.wait(ms)
        return codes

    def tap_hint(self, code, times=1, ms=150):
        """One of the page's own buttons."""
        codes = []
        for _ in range(times):
            codes += self.take(self.pointer.press_hint(code, self.rig.ticks_ms()))
            self.wait(ms)
        return codes
