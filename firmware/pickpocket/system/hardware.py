"""What the app needs from a board. This module is only read by type checkers, never flashed."""

from collections.abc import Callable, Iterable, Sequence
from typing import IO, Protocol

from pickpocket.system.keys import Key


class Display(Protocol):
    width: int
    height: int

    def set_palette(self, colours: Sequence[int]) -> None:
        """Sixteen colours, as 0xRRGGBB."""

    def show(self, frame: bytearray, x: int, y: int, width: int, height: int) -> None:
        """Send part of the 4-bit frame. `x` and `width` are even."""


class Keys(Protocol):
    pick: list[str]
    seats: list[str]  # the PICK keys in use: an arcade button's press has its seat's as its base
    trouble: str  # the name of a text to show for as long as the keyboard does not answer, or ""

    @property
    def rows(self) -> list[list[str]]:
        """The names of all the keys, shifts included. Each call makes the lists afresh."""

    def poll(self, now: int) -> Key | None:
        """The next event, in order of first contact. Presses of one scan come without a gap."""

    def label(self, code: str) -> str:
        """How to tell a player which keys give `code`."""

    def clash(self, bases: Sequence[str]) -> bool:
        """Whether these keys, held together, could not be told apart."""

    def is_down(self, base: str) -> bool: ...

    def waiting(self) -> bool:
        """Whether a press has been seen that `poll` has not given yet."""


class Sound(Protocol):
    def play(self, notes: Sequence[int]) -> None:
        """Start a tune: hertz (0 for a rest) and milliseconds in turn. It does not wait."""

    def step(self, now: int) -> None: ...


class Files(Protocol):
    """A folder to keep things in. Each method may raise OSError."""

    def names(self) -> list[str]: ...
    def open(self, name: str) -> IO[bytes]: ...
    def write(self, name: str, parts: Iterable[bytes]) -> None: ...
    def rename(self, old: str, new: str) -> None: ...
    def remove(self, name: str) -> None: ...


Action = Callable[[], None]
