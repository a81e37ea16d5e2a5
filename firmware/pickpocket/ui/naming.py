"""Asking who plays. Whoever has played before is one digit away."""

from pickpocket.system.roster import Profile, Roster, free_colour
from pickpocket.ui.colours import NIGHT, SEATS
from pickpocket.ui.font import font
from pickpocket.ui.prompt import Prompt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from pickpocket.app import App
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_MOST_OFFERED = 4  # on a Spectrum, the next digits are the arrows
_FOOTERS = (42, 25)  # by layout


class Naming(Prompt):
    """Asks for `count` names of up to `limit` letters. `question` names a text that takes a number.

    Those who are `chosen` are remembered, and then `done` is called.
    """

    hints: "Sequence[str]" = ("ENTER ok", "UPDOWN colour", "DELETE delete", "BREAK back")

    def __init__(
        self, app: "App", title: str, question: str, count: int, limit: int,
        done: "Callable[[list[Profile]], None]",
    ) -> None:  # fmt: skip
        super().__init__(app, title, "", limit, self.take)
        self._asking = question
        self._count = count
        self._done = done
        self.hints = app.input.letter_hints() + tuple(self.hints)
        self.roster = Roster(app.storage)
        self.chosen: list[Profile] = []
        self._colours: list[int] = []  # theirs in this game
        self.ask()

    def ask(self) -> None:
        seat = len(self.chosen)
        self.question = self.say(self._asking, seat + 1)
        self.typed = ""
        self._recoloured = False
        self._paint(seat)
        self.offered: list[Profile] = []
        for profile in self.roster.profiles:
            if not self._is_among(profile.name, self.chosen + self.offered):
                self.offered.append(profile)
        del self.offered[_MOST_OFFERED:]
        self.footer = _FOOTERS[self.app.canvas.layout] if self.offered else 0

    def _is_among(self, name: str, profiles: "list[Profile]") -> bool:
        return any(profile.name[: self.limit] == name[: self.limit] for profile in profiles)

    def _paint(self, wanted: int, step: int = 1) -> None:
        self._colour = free_colour(wanted, self._colours, step)
        self.colour = SEATS[self._colour]

    def recall(self, profile: Profile) -> None:
        """Of whoever has the name that is typed so far."""
        if not self._recoloured:
            self._paint(profile.colour)

    def recolour(self, step: int) -> None:
        self._recoloured = True
        self._paint(self._colour + step, step)

    def key(self, key: "Key") -> None:
        number = int(key.code) if key.code.isdigit() else 0
        if key.code == "ENTER" and not self.typed:
            number = 1
        if key.nav in ("UP", "DOWN"):
            self.recolour(1 if key.nav == "DOWN" else -1)
        elif 0 < number <= len(self.offered):
            self.typed = self.offered[number - 1].name[: self.limit]
            self.recall(self.offered[number - 1])
            self.complaint = self.take(self.typed)
        else:
            before = self.typed
            super().key(key)
            if self.typed != before and key.code != "ENTER":
                stranger = Profile(self.typed, len(self.chosen))
                self.recall(self.roster.find(self.typed, self.limit) or stranger)

    def profile_for(self, name: str) -> Profile:
        return self.roster.find(name, self.limit) or Profile(name)

    def people(self) -> "list[Profile]":
        return self.chosen

    def take(self, name: str) -> str:
        if not name:
            return self.say("no_initials")
        if self._is_among(name, self.chosen):
            self.typed = ""
            return self.say("same_initials", name)
        self.chosen.append(self.profile_for(name))
        self._colours.append(self._colour)
        if self._recoloured or self.chosen[-1] not in self.roster.profiles:
            self.chosen[-1].colour = self._colour
        if len(self.chosen) < self._count:
            self.ask()
        else:
            self.screens.soon(self._finish)
        return ""

    def _finish(self) -> None:
        self.roster.seat(self.people())
        for profile, colour in zip(self.chosen, self._colours):
            profile.colour = colour  # after they are saved: a clash changes it for one game only
        self.screens.pop()
        self._done(self.chosen)

    def draw(self, c: "Canvas") -> None:
        super().draw(c)
        top, span = c.height - self.footer, (c.width - 4) // _MOST_OFFERED
        if not c.area((0, top, c.width, self.footer), len(self.chosen)):
            return
        line = self.footer // 2
        for index, profile in enumerate(self.offered):
            x = (c.width - span * len(self.offered)) // 2 + index * span
            c.box(x + 1, top, span - 2, self.footer - 2, SEATS[profile.colour])
            end = c.keycap(str(index + 1), x + 3, top + line + (line - 12) // 2)
            name = profile.name
            while font("plain6").width(name) > span - 4:
                name = name[:-1]
            c.write(name, (x + 2, top, span - 4, line), NIGHT, c.body)
            if profile.games:
                won = self.say("won_of", profile.wins, profile.games)
                c.write(won, (end + 1, top + line, x + span - end - 3, line - 2), NIGHT, c.small)
            c.button((x, top, span, self.footer), str(index + 1))
