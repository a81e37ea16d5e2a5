"""Lattice at a party: setting a round up, and dealing it."""

from pickpocket.lattice.deal import deal
from pickpocket.lexicon.solver import Solver
from pickpocket.party import LATTICE
from pickpocket.party.room import unique_number
from pickpocket.system.storage import Settings
from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.options import Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from pickpocket.lattice.grid import Grid
    from pickpocket.party.screens.evening import Evening

_DEFAULTS = {"size": 5, "seconds": 180, "shortest": 4}
_CHOICES: "dict[str, Sequence[Any]]" = {
    "size": (4, 5, 6),  # a larger one's tiles are too small for a finger
    "seconds": (10, 30, 60, 90, 120, 180, 240, 300, 600),
    "shortest": (3, 4, 5, 6),
}


class RoundSetup(Options):
    choices = _CHOICES

    def __init__(self, evening: "Evening") -> None:
        app, shapes = evening.app, {name: set(_CHOICES[name]) for name in _CHOICES}
        settings = Settings(app.storage, "party-settings", _DEFAULTS, shapes)
        super().__init__(app, app.say("play_lattice"), settings)
        self._evening = evening
        self._solver = Solver()
        self._dealing: Iterator[tuple[Grid, str] | None] | None = None
        self.names = ("new_round", "size", "seconds", "shortest", "totals")
        if evening.waits(LATTICE):
            self.names = ("old_round",) + self.names

    def on_old_round(self) -> None:
        self.screens.replace(self._evening.play_round)

    def on_new_round(self) -> None:
        if not self._evening.room.guests:
            self.app.notify(self.say("no_phones"))
        elif self._evening.waits(LATTICE):
            self.screens.push(Confirm(self.app, self.title, self.say("discard"), self._deal))
        else:
            self._deal()

    def on_totals(self) -> None:
        self.screens.push(Confirm(self.app, self.title, self.say("totals_ask"), self._reset))

    def _reset(self) -> None:
        for guest in self._evening.room.guests:
            guest.total = 0
        self._evening.save()

    def _deal(self) -> None:
        app, evening, size = self.app, self._evening, self.settings["size"]
        self.settings.save()
        self._dealing = deal(
            evening.lexicon, evening.words, size, app.random, self._solver, app.slice_us
        )

    def work(self) -> bool:
        dealt = self._dealing and next(self._dealing)
        if dealt:
            self._dealing = None
            self._begin(*dealt)
        return self._dealing is not None

    def _begin(self, grid: "Grid", code: str) -> None:
        evening, settings, guests = self._evening, self.settings, self._evening.room.guests
        if not (self._solver.words and guests):
            self.app.notify(self.say("no_words" if guests else "no_phones"))
            return
        evening.rounds += 1
        fields = {
            "number": evening.rounds, "words": evening.words, "letters": grid.letters,
            "size": grid.size, "code": code, "seconds": settings["seconds"], "ms": 0,
            "shortest": settings["shortest"], "names": [guest.label for guest in guests],
            "bonus": [guest.handicap for guest in guests], "lists": [[] for _ in guests],
            "guests": [guest.number for guest in guests], "mark": unique_number(),
        }  # fmt: skip
        self.screens.replace(evening.play_round, False, fields)
