"""The room: who may join, whose each message is, and who is still there. It knows no socket."""

import os

from pickpocket.party.guests import LONGEST_NAME, Guest, spelled, tidied
from pickpocket.party.link import Link
from pickpocket.system.roster import COLOURS
from pickpocket.system.ticks import MASK, after, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from pickpocket.party.views import View

KEY_LENGTH = 10
AWAY_MS = 3500  # of silence: long enough for a reload
WRONG_KEY_MS = 1000
_TOKEN_LENGTH = 20
_SIGNS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"  # five bits each, and none that looks like another
_MOST_SLOWED = 32


def secret(length: int) -> str:
    """Never from the game's own chance, which a seed repeats."""
    return "".join(_SIGNS[byte % len(_SIGNS)] for byte in os.urandom(length))


def unique_number() -> int:
    return int.from_bytes(os.urandom(4), "big") & MASK


def _is_same(given: str, known: str) -> bool:
    """It takes as long wherever they differ."""
    differing = sum(one != other for one, other in zip(given, known))
    return differing == 0 and len(given) == len(known)


class Room:
    """Whoever runs it takes the `commands` and the `arrivals`, and clears `changed`."""

    changed = False  # whether somebody has come, gone or come back
    playing: "Iterable[str]" = ()  # the labels of those who have a place in an unfinished game

    def __init__(
        self, key: str, guests: "list[Guest]", most: int, is_rude: "Callable[[str], bool]", now: int
    ) -> None:
        self.secret_key = key
        self.guests = guests
        self.most = most
        self._is_rude = is_rude
        self.links: list[Link] = []
        self.commands: list[tuple[Guest, list[Any]]] = []
        self.arrivals: list[Guest] = []
        self._slowed: dict[str, int] = {}  # by peer: when its next key may be tried
        self._looked = now  # when messages were last taken in

    def find(self, label: str) -> "Guest | None":
        for guest in self.guests:
            if guest.label == label:
                return guest
        return None

    def connect(self, peer: str, now: int) -> Link:
        self.links.append(Link(peer, now))
        return self.links[-1]

    def release(self, guest: Guest, reason: str) -> None:
        """Their token is void from now on, and their seat is for whoever next gives their name."""
        if guest.link:
            guest.link.close(reason)
        guest.token, guest.link, self.changed = "", None, True

    def remove(self, guest: Guest, reason: str) -> None:
        self.release(guest, reason)
        self.guests.remove(guest)
        guest.here = False

    def refresh(self, guest: "Guest | None" = None) -> None:
        """That guest's view may have changed; or everybody's."""
        for link in self.links:
            link.stale = link.stale or guest in (None, link.guest)

    def mind(self, now: int) -> None:
        """Before new messages are received."""
        for link in self.links:
            link.mind(now)
        for peer in list(self._slowed) if self._slowed else ():
            if elapsed(self._slowed[peer], now) >= 0:
                del self._slowed[peer]

    def take_in(self, now: int) -> None:
        """After they have been. A touch's stamp becomes the room's tick."""
        for link in self.links:
            while link.inbox and not link.closed and self._take(link, link.inbox[0], now):
                link.inbox.pop(0)
            if link.guest and link.guest.link is link:
                link.guest.heard = link.heard
                link.guest.link = None if link.closed else link
        if any(link.closed for link in self.links):
            self.links = [link for link in self.links if not link.closed]
        for guest in self.guests:
            here = guest.heard is not None and elapsed(guest.heard, now) < AWAY_MS
            self.changed = self.changed or here != guest.here
            guest.here = here
        self._looked = now

    def _take(self, link: Link, message: "list[Any]", now: int) -> bool:
        """False if it must wait."""
        guest = link.guest
        if (message[0] == "hello") != (guest is None):
            link.close("nonsense")
        elif guest is None:
            return self._greet(link, message[1], message[2], tidied(message[3]), now)
        elif message[0] == "leave":
            self.remove(guest, "left")
        else:
            if message[0] == "pick":
                message[2] = link.timing.believed(message[2], self._looked, now)
            self.commands.append((guest, message))
        return True

    def _greet(self, link: Link, key: str, token: str, name: str, now: int) -> bool:
        for guest in self.guests:
            if token and _is_same(token, guest.token):
                self._seat(guest, link)
                return True
        if link.peer in self._slowed or len(self._slowed) >= _MOST_SLOWED:
            return False
        if not _is_same(key, self.secret_key):
            self._slowed[link.peer] = after(now, WRONG_KEY_MS)
            link.close("wrong_key")
        elif not name:
            link.close("no_name")
        else:
            refusal = self._admit(link, name)
            if refusal:
                link.close(refusal)
        return True

    def _admit(self, link: Link, name: str) -> str:
        """Why not, or ""."""
        label = spelled(name)[:LONGEST_NAME].strip()
        for guest in self.guests:
            if guest.label == label or guest.name == name:
                if guest.token:
                    return "name_taken"
                guest.token = secret(_TOKEN_LENGTH)
                self._seat(guest, link)
                return ""
        if any(self._is_rude(word) for word in label.split() + [label.replace(" ", "")]):
            return "other_name"
        # Somebody from before the last restart gives way, but never a phone that is only locked.
        unseen = [g for g in self.guests if g.heard is None and g.label not in self.playing]
        if len(self.guests) >= self.most:
            if not unseen:
                return "full"
            self.remove(unseen[0], "")
        number = len(self.guests)
        while not label or self.find(label):  # the table has no letters for that name
            number += 1
            label = "#%d" % number
        colours = [guest.colour for guest in self.guests]
        colour = min((colours.count(each), each) for each in range(COLOURS))[1]
        guest = Guest(name, label, unique_number(), secret(_TOKEN_LENGTH), colour)
        self.guests.append(guest)
        self.arrivals.append(guest)
        self._seat(guest, link)
        return ""

    def _seat(self, guest: Guest, link: Link) -> None:
        if guest.link:
            guest.link.close("elsewhere")
        guest.link, link.guest, self.changed = link, guest, True

    def show(self, view_of: "Callable[[Guest], View]", now: int) -> None:
        for link in self.links:
            if link.stale and link.guest and link.has_room():
                link.show(view_of(link.guest), now)


def have_told_all(guests: "Iterable[Guest]", since: int, now: int) -> bool:
    """Whether all that their phones did before `since` has come. Those in doubt are asked."""
    sure = elapsed(since, now) >= 0
    for guest in guests:
        link = guest.link
        if link and guest.here and elapsed(since, link.sure_until) < 0:
            link.ask(since, now)
            sure = False
    return sure
