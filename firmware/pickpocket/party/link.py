"""One phone's connection, as texts in and texts out, and the limits that it is held to."""

import json

from pickpocket.party.timing import Timing
from pickpocket.system.storage import checked
from pickpocket.system.ticks import MASK, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.party.guests import Guest
    from pickpocket.party.views import View

LONGEST_MESSAGE = 256  # bytes
MOST_AT_ONCE = 60  # messages, of which a phone earns one back in each
_EARNING_MS = 50
_SILENCE_MS = 8000
_PING_MS = 1000
_FIRST_PING_MS, _FIRST_PINGS = 60, 16  # so that a new link's clock is soon matched
# An RP2's sockets share 8,000 bytes, and a send beyond those stops the board for seconds.
MOST_UNANSWERED_BYTES = 1400
_MOST_UNANSWERED = 8

# Numbers are from 0 to MASK.
_COMMANDS = {
    "hello": (str, str, str),  # the room's key, a token or "", and a name
    "seen": (int, int),  # a message's number, and the phone's clock
    "leave": (),
    "draw": (int,),  # the letters left, so that a double tap draws one
    "pick": (int, int),  # the race's number, and the touch's stamp
    "type": (str,),
    "claim": (str, str),  # the word, and those whose tiles were tapped, as "1:MAPLE 3:EEL"
    "choose": (int,),  # one past the last choice is to type again
    "vote": (int, bool),
    "finish": (),
    "word": (int, int, str),  # the round, a number for the reply, and the word
    "meaning": (str,),
}


class Link:
    """Whatever carries it calls `receive`, empties `outbox`, and hangs up once it is `closed`.

    The phone answers each message with its clock's reading. That times the link, holds back a
    view until there is room for it, and shows that all which the phone sent before has come.
    """

    guest: "Guest | None" = None
    closed = False
    stale = True  # whether its view may have changed

    def __init__(self, peer: str, now: int) -> None:
        self.peer = peer
        self.timing = Timing()
        self.inbox: list[list[Any]] = []
        self.outbox: list[str] = []
        self.heard = self.sure_until = self._sent = self._earned = now
        self._allowance = MOST_AT_ONCE
        self._number = 0
        self._unanswered: list[tuple[int, int]] = []  # each one's tick and size
        self._answers: list[tuple[int, int]] = []  # a message's tick, and the phone's reading
        self._shown: View = {}

    def close(self, reason: str = "") -> None:
        if reason and not self.closed:
            self.outbox.append(json.dumps({"bye": reason}))
        self.closed = True

    def receive(self, text: object, now: int) -> None:
        try:
            if len(checked(text, str).encode()) > LONGEST_MESSAGE:
                raise ValueError
            message = checked(json.loads(str(text)), list)
            checked(message[1:], _COMMANDS[message[0]])
            numbers = [value for value in message if isinstance(value, int)]
            if len(message) - 1 != len(_COMMANDS[message[0]]) or any(n & ~MASK for n in numbers):
                raise ValueError
        except (LookupError, TypeError, ValueError):
            self.close("nonsense")
            return
        self.heard = now
        if message[0] == "seen":
            self._answered(message[1], message[2])
            return
        earned = elapsed(self._earned, now) // _EARNING_MS
        if earned:
            self._earned, self._allowance = now, min(MOST_AT_ONCE, self._allowance + earned)
        self._allowance -= 1
        if self._allowance < 0:
            self.close("too_fast")
        else:
            self.inbox.append(message)

    def _answered(self, number: int, reading: int) -> None:
        if not self._unanswered or number != self._number - len(self._unanswered):
            self.close("nonsense")
            return
        self.sure_until = self._unanswered.pop(0)[0]
        self._answers.append((self.sure_until, reading))

    def mind(self, now: int) -> None:
        """Before new messages are received. So a trip is never timed short, even where the clock
        is read once in a step, as the simulator's is.
        """
        timing, skew = self.timing, self.timing.skew
        while self._answers:
            sent, reading = self._answers.pop(0)
            self.stale = self.stale or not timing.trips
            timing.add(sent, reading, now)
        self.stale = self.stale or skew != timing.skew
        if elapsed(self.heard, now) >= _SILENCE_MS:
            self.close()
        elif self.guest and not self._unanswered:
            pause = _PING_MS if len(timing.trips) >= _FIRST_PINGS else _FIRST_PING_MS
            if not timing.trips or elapsed(self._sent, now) >= pause:
                self._send("", now)

    def ask(self, since: int, now: int) -> None:
        """Have it show that it has nothing from before `since` still to send."""
        is_due = elapsed(self._sent, since) > 0 and elapsed(since, now) >= 0
        if is_due and len(self._unanswered) < _MOST_UNANSWERED:
            self._send("", now)

    def has_room(self) -> bool:
        sizes = [size for _, size in self._unanswered]
        is_clear = sum(sizes) < MOST_UNANSWERED_BYTES // 2 and len(sizes) < _MOST_UNANSWERED // 2
        return is_clear and bool(self.timing.trips) and not self.closed

    def show(self, view: "View", now: int) -> None:
        """Send the parts that differ, as far as there is room. None takes a part away."""
        view["skew"] = self.timing.skew
        room = MOST_UNANSWERED_BYTES - sum(size for _, size in self._unanswered)
        parts: list[str] = []
        self.stale = False
        for name in sorted(view) + [name for name in self._shown if name not in view]:
            value = view.get(name)
            if value != self._shown.get(name):
                part = '"%s":%s' % (name, json.dumps(value))
                room -= len(part.encode()) + 1
                if room < 0 and (parts or self._unanswered):
                    self.stale = True
                    break
                parts.append(part)
                self._shown[name] = value
        if parts:
            self._send(',"more":%d,"view":{%s}' % (self.stale, ",".join(parts)), now)

    def _send(self, rest: str, now: int) -> None:
        text = '{"n":%d%s}' % (self._number, rest)
        self.outbox.append(text)
        self._unanswered.append((now, len(text.encode())))
        self._number += 1
        self._sent = now
