"""A party on the Rig, with no socket: phones whose messages take as long as a test says."""

import json
from collections import deque

from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.solver import Solver
from pickpocket.system.ticks import MASK
from pickpocket_host.emulator.onboard.network import Network
from support.harness import Rig, lexicon, top

STEP_MS = 5


def gathered(view, name):
    """The items of name0, name1 and so on."""
    items, at = [], 0
    while part := view.get(f"{name}{at}"):
        items += part.split() if isinstance(part, str) else part
        at += 1
    return items


def words_on(letters, language="en"):
    """Each of four letters or more, with its path."""
    found, solver = {}, Solver()
    grid = Grid(letters, round(len(letters) ** 0.5))
    solver.start(lexicon(language), grid, 4, lambda word, marks, path: found.update({word: path}))
    while solver.step():
        pass
    return found


class Listener:
    """What a phone does with the room's messages."""

    def __init__(self):
        self.view, self._parts = {}, {}
        self.bye = None
        self.heard = []  # every message, as it came

    def take(self, text, clock):
        """Returns the answer, if it needs one."""
        message = json.loads(text)
        self.heard.append(text)
        if "bye" in message:
            self.bye = message["bye"]
            return None
        self._parts |= message.get("view", {})
        if "view" in message and not message["more"]:
            self.view = {name: part for name, part in self._parts.items() if part is not None}
        return ["seen", message["n"], round(clock) & MASK]


class Phone(Listener):
    """Its clock is `ahead` of the room's. Messages take `up` and `down` ms, unless it is `dead`."""

    dead = False

    def __init__(self, party, name, up=5, down=5, ahead=123_456, peer="a phone", **hello):
        super().__init__()
        self._party, self.name, self.peer = party, name, peer
        self.up, self.down, self.ahead = up, down, ahead
        party.phones.append(self)
        self.connect(name, **hello)

    def connect(self, name="", key=None, token=None):
        room = self._party.room
        self.link = room.connect(self.peer, self._party.ticks_ms())
        self._going, self._coming, self._parts = deque(), deque(), {}
        self.dead, self.bye = False, None
        token = self.view.get("token", "") if token is None else token
        self.send("hello", room.secret_key if key is None else key, token, name)

    def clock(self):
        return (self._party.ms + self.ahead) & MASK

    def send(self, *message):
        self.send_raw(json.dumps(message, ensure_ascii=False))

    def send_raw(self, text):
        self._going.append((self._party.ms + self.up, text))

    def do(self, *message):
        self.send(*message)
        self._party.pass_time(self.up + self.down + 4 * STEP_MS)

    def pick(self, earlier=0):
        self.send("pick", self.view["race"], (self.clock() - earlier) & MASK)

    def carry(self):
        now, link = self._party.ms, self.link
        if self.dead:
            return
        while link.outbox:
            self._coming.append((now + self.down, link.outbox.pop(0)))
        while self._coming and self._coming[0][0] <= now:
            if answer := self.take(self._coming.popleft()[1], self.clock()):
                self.send(*answer)
        while self._going and self._going[0][0] <= now and not link.closed:
            link.receive(self._going.popleft()[1], self._party.ticks_ms())


class Party(Rig):
    """Its hall is open. The network never comes up, so nothing listens."""

    def __init__(self, data, most=30, family=False, **options):
        self.phones = []
        super().__init__(data, **options)
        self.app.settings["family"] = family
        self.app.network = Network("", "", 0, most, most + 1)
        self.app.start_game("party", self.app.library.open(self.app.settings["words"]))
        self.run(0)
        self.evening = self.app.room
        self.room = self.evening.room
        self.evening.address = "http://192.168.100.200:8643/#" + self.room.secret_key

    def pass_time(self, ms):
        for _ in range(0, ms, STEP_MS):
            self.ms += STEP_MS
            for phone in self.phones:
                phone.carry()
            super().run(0)
            for phone in self.phones:
                phone.carry()

    def run(self, ms, work=True):
        super().run(0, work)
        self.pass_time(ms)

    def join(self, *names, **options):
        phones = [Phone(self, name, **options) for name in names]
        self.pass_time(400)
        return phones

    def text(self):
        view = self.view()
        assert not view.faults(), f"{view.faults()} in\n{view}"
        return " ".join(view.lines())

    def play_snaffle(self, letters, drawn=0):
        """With the seats as they are offered. Returns the game."""
        self.press("S", "ENTER")
        table = top(self)
        table.game.letters = letters
        table.lobby.saved.save(table.game, undone=True)  # which writes all of it again
        self.draw(drawn)
        return table.game

    def draw(self, count):
        for _ in range(count):
            self.press("SPACE")
            self.pass_time(200)

    def play_lattice(self):
        """Returns the lattice's words, once the clock runs."""
        self.press("L", "ENTER")
        self.pass_time(3100)
        return list(words_on(top(self).contest.game.grid.letters, self.app.settings["words"]))

    def stop_lattice(self):
        self.press("BREAK", "END", "Y")
        self.pass_time(2100)


def claim(party, phone, text, tapped=""):
    phone.pick()
    party.pass_time(300)
    phone.do("claim", text, tapped)
    party.pass_time(50)


def submit(phone, *words):
    for number, word in enumerate(words):
        phone.do("word", phone.view["round"], number, word)
