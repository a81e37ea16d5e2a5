"""The tunes of all screens: hertz (0 for a rest) and milliseconds, in turn."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.system.hardware import Sound
    from pickpocket.system.storage import Settings

TILE = (1760, 15)
PICK = (523, 120)
WORD = (523, 70, 784, 120)
SNATCH = (392, 40, 523, 40, 784, 40, 1047, 110)
WRONG = (196, 120, 147, 200)
TICK = (880, 40)
BUZZER = (880, 150, 0, 50, 880, 150, 0, 50, 440, 500)
RISE = (659, 70, 784, 70, 1047, 70, 1319, 160)
FANFARE = (523, 110, 659, 110, 784, 110, 1047, 220, 784, 110, 1047, 400)


class Speaker:
    def __init__(self, sound: "Sound | None", settings: "Settings") -> None:
        self._sound = sound
        self._settings = settings
        self.sounding = False

    def play(self, tune: "tuple[int, ...]", pitch: int = 100, always: bool = False) -> None:
        """At so many percent of its own pitch. Unless `always`, only with the sound turned on."""
        if self._sound and (always or self._settings["sound"]):
            notes = list(tune)
            for at in range(0, len(notes), 2):
                notes[at] = notes[at] * pitch // 100
            self._sound.play(notes)
            self.sounding = True

    def step(self, now: int) -> None:
        self.sounding = self._sound is not None and self._sound.step(now)
