"""Plays the emulated board's square wave, where the computer has sound."""

from array import array

from pickpocket_host.simulator.picture import pygame, quietly

_RATE = 44100
_LOUDNESS = 2500


class Speaker:
    def __init__(self) -> None:
        self._hertz = 0
        try:
            with quietly():
                pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            self._works = False
        else:
            self._works = True

    def sound(self, hertz: int) -> None:
        if not self._works or hertz == self._hertz:
            return
        self._hertz = hertz
        pygame.mixer.stop()
        if hertz:
            length = 20 * _RATE // hertz  # twenty whole waves, so that the loop is seamless
            wave = array("h", (_LOUDNESS * (i * 40 // length % 2 * 2 - 1) for i in range(length)))
            pygame.mixer.Sound(buffer=wave.tobytes()).play(-1)
