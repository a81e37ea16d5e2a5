"""Who sits where in a party's game of Snaffle: phones, people at the keys, and computers."""

from pickpocket.lexicon.alphabet import ALPHABET, is_letters
from pickpocket.party.guests import Guest
from pickpocket.snaffle.rules import COMPUTERS, INITIALS, Player
from pickpocket.snaffle.skill import ADAPTIVE
from pickpocket.system.roster import Roster
from pickpocket.ui.menu import Menu
from pickpocket.ui.prompt import Prompt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.party.screens.lobby import PartyLobby
    from pickpocket.system.keys import Key

    Sitter = Guest | int  # or a computer's level, or one of the two below

_EMPTY, _AT_THE_KEYS = -1, 0
_SEATS = 4
_LEVELS = (ADAPTIVE, 1, 2, 3)


def _initials(label: str, taken: "list[str]") -> str:
    letters = "".join(each for each in label if is_letters(each)) or "P"
    wishes = [letters[:INITIALS]] + [letters[0] + each for each in letters[INITIALS:] + ALPHABET]
    return next(each for each in wishes if each not in taken)


class Seating(Menu):
    """Until the host changes a seat, phones fill them as they come: first those who sat out."""

    hints = ("UPDOWN move", "LEFTRIGHT who", "ENTER choose", "BREAK back")

    def __init__(self, lobby: "PartyLobby") -> None:
        super().__init__(lobby.app, lobby.say("snaffle"))
        self._lobby = lobby
        self._room = lobby.evening.room
        self._changed = False
        self._sitters: list[Sitter] = []
        self._typed: list[str] = []  # the initials of those at the keys
        self.tick(0)

    def tick(self, now: int) -> bool:
        before, guests = self._sitters, self._room.guests
        if self._changed:
            self._sitters = [_EMPTY if self._has_left(each) else each for each in before]
        else:
            last = self._lobby.evening.seats if guests[_SEATS:] else ()
            order = [(not g.here, g.label in last, at) for at, g in enumerate(guests)]
            sitters: list[Sitter] = [guests[each[2]] for each in sorted(order)]
            sitters += [_AT_THE_KEYS, ADAPTIVE][len(sitters) :]
            self._sitters = (sitters + [_EMPTY] * _SEATS)[:_SEATS]
        return self._sitters != before

    def rematch(self, players: "list[Player]") -> None:
        """It starts at once, with any latecomers, unless there are too many for the seats."""
        sitters: list[Sitter] = []
        for player, label in zip(players, self._lobby.evening.seats):
            sitters.append((self._room.find(label) or _EMPTY) if label else player.level)
            self._typed += [] if label or player.level else [player.initials]
        sitters = [each for each in sitters if each != _EMPTY]
        sitters += [guest for guest in self._room.guests if guest.here and guest not in sitters]
        if 2 <= len(sitters) <= _SEATS:
            self._sitters, self._changed = (sitters + [_EMPTY] * _SEATS)[:_SEATS], True
            self._go_on()

    def _has_left(self, sitter: "Sitter") -> bool:
        return isinstance(sitter, Guest) and sitter not in self._room.guests

    def count(self) -> int:
        return _SEATS + 2

    def row(self, index: int) -> "tuple[str, str]":
        if not 0 < index <= _SEATS:
            return self.say("house_rules" if index else "begin"), ""
        sitter = self._sitters[index - 1]
        if isinstance(sitter, Guest):
            name = sitter.label
        else:
            names = {_EMPTY: "empty_seat", _AT_THE_KEYS: "at_the_keys"}
            name = self.say(names.get(sitter, "level_%d" % sitter))
        return self.say("seat", index), "← %s →" % name

    def key(self, key: "Key") -> None:
        if 0 < self.index <= _SEATS and key.nav in ("LEFT", "RIGHT", "ENTER"):
            sitter = self._sitters[self.index - 1]
            free = [g for g in self._room.guests if g is sitter or g not in self._sitters]
            choices: list[Sitter] = [_EMPTY] + free + [_AT_THE_KEYS] + list(_LEVELS)
            place = choices.index(sitter) if sitter in choices else 0
            place += -1 if key.nav == "LEFT" else 1
            self._sitters[self.index - 1], self._changed = choices[place % len(choices)], True
        else:
            super().key(key)

    def choose(self, index: int) -> None:
        self._typed = []
        self.screens.soon(self._show_rules if index else self._go_on)

    def _show_rules(self) -> None:
        from pickpocket.snaffle.screens.options import RuleSettings

        self.screens.push(RuleSettings(self._lobby))

    def _go_on(self) -> None:
        sitters = [each for each in self._sitters if each != _EMPTY and not self._has_left(each)]
        at_the_keys = [seat for seat, each in enumerate(sitters) if each == _AT_THE_KEYS]
        if len(sitters) < 2 or all(each in _LEVELS for each in sitters):
            self.app.notify(self.say("too_few"))
        elif len(self._typed) < len(at_the_keys):
            seat = at_the_keys[len(self._typed)]
            question = self.say("keys_initials", self._lobby.settings["pick"][seat])
            self.screens.push(Prompt(self.app, self.title, question, INITIALS, self._named))
        else:
            self._begin(sitters)

    def _named(self, initials: str) -> str:
        if not initials or initials in self._typed:
            return self.say("same_initials" if initials else "no_initials", initials)
        self._typed.append(initials)
        self.screens.pop()
        self.screens.soon(self._go_on)
        return ""

    def _begin(self, sitters: "list[Sitter]") -> None:
        roster, taken, players = Roster(self.app.storage), list(self._typed), []
        for sitter in sitters:
            if isinstance(sitter, Guest):
                player = Player(_initials(sitter.label, taken))
                player.bonus = sitter.handicap
            elif sitter == _AT_THE_KEYS:
                player = Player(self._typed.pop(0))
                profile = roster.find(player.initials, INITIALS)
                player.bonus = profile.handicap if profile else 0
            else:
                player = Player(next(name for name in COMPUTERS.split() if name not in taken))
                player.level = sitter
            taken.append(player.initials)
            players.append(player)
        self._lobby.evening.seats = [s.label if isinstance(s, Guest) else "" for s in sitters]
        self.screens.replace(self._lobby.begin, players)
