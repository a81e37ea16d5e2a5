"""The one timeline. A screen starts a named movement, and draws itself by how far that has got.

A movement that is not running is at its end, so that is how everything looks with motion off, and
as soon as a key is pressed.
"""

from pickpocket.system.ticks import elapsed

WHOLE = 256
_FRAME_MS = 25


class Motion:
    def __init__(self) -> None:
        self.enabled = True
        self.running = ""  # its name
        self._ms = self._shown = 0
        self._began: int | None = None

    def start(self, name: str, ms: int) -> None:
        """In the place of any other. Its time runs from when its first frame is on the panel."""
        if self.enabled:
            self.running, self._ms, self._shown, self._began = name, ms, 0, None

    def stop(self) -> None:
        self.running = ""

    def tick(self, now: int) -> bool:
        """True if a frame is due."""
        if not self.running:
            return False
        if self._began is None:
            self._began = now
        passed = elapsed(self._began, now)
        if passed >= self._ms:
            self.stop()
        elif passed - self._shown < _FRAME_MS:
            return False
        self._shown = passed
        return True

    def part(self, name: str) -> int:
        """From 0 to WHOLE, at a steady pace."""
        return WHOLE * self._shown // self._ms if name == self.running else WHOLE

    def between(self, name: str, start: int, end: int) -> int:
        """On the way from one number to another, fast at first and then slowing."""
        if name != self.running:
            return end
        left = WHOLE - self.part(name)
        return end + (start - end) * left * left // (WHOLE * WHOLE)
