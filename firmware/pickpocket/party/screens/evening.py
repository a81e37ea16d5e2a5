"""What lasts for the whole party: its room and server, its save, and the way between its games."""

from pickpocket.lexicon.alphabet import is_letters
from pickpocket.lexicon.library import meaning_of
from pickpocket.lexicon.reader import OFFENSIVE
from pickpocket.party import GAME, LATEST, LATTICE, ROUND, SNAFFLE, guests, views
from pickpocket.party.room import KEY_LENGTH, Room, secret
from pickpocket.party.screens.lobby import PartyLobby
from pickpocket.party.server import Server
from pickpocket.system.dates import day_number
from pickpocket.system.power import BRIGHT
from pickpocket.system.roster import MOST_PLAYERS, Profile, Roster

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from pickpocket.app import App
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.party.guests import Guest
    from pickpocket.party.views import View
    from pickpocket.system.hardware import Network

_SAVE_NAME = "party"
_SHAPE = {
    "key": str, "password": str, "hour": int, "guests": [guests.SHAPE], "rounds": int,
    "seats": [str], "playing": {"", SNAFFLE, LATTICE},
}  # fmt: skip
_PASSWORD_LENGTH = 12
_EVENING_GAP_HOURS = 8
_WEB_PORT = 80
_ADDRESS_IN_USE = (48, 98, 112, 10048)  # on macOS, Linux, lwIP and Windows


class Evening:
    """The screen at the back is what phones play on, if it has `view_for`, `obey` and `attend`."""

    address = trouble = ""
    server: "Server | None" = None
    _result: "View | None" = None  # of the last game, which phones show until the next

    def __init__(self, app: "App", lexicon: "Lexicon") -> None:
        assert app.network
        self.app = app
        self.say = app.say
        self.screens = app.screens
        self.network: Network = app.network
        self.lexicon = lexicon
        self.words: str = app.settings["words"]
        self._front: object = None
        self._own: dict[int, View] = {}  # by a guest's number: that player's own part of the result
        self.codes: dict[str, tuple[str, ...]] = {}  # by text: one takes a Pico 2 half a second
        self._unsaved = False
        saved = app.storage.load(_SAVE_NAME, _SHAPE)
        is_old = saved and self._hour() and abs(self._hour() - saved["hour"]) >= _EVENING_GAP_HOURS
        if not saved or (is_old and not (self.waits(SNAFFLE) or self.waits(LATTICE))):
            self._forget()
            saved = {"key": secret(KEY_LENGTH), "password": secret(_PASSWORD_LENGTH), "guests": []}
        self._password: str = saved["password"]
        self.rounds: int = saved.get("rounds", 0)
        self.seats: list[str] = saved.get("seats", [])  # Snaffle's: a guest's label, or ""
        self._playing: str = saved.get("playing", "")
        known = [guests.Guest(*each) for each in saved["guests"]]
        most, now = self.network.most_phones, app.clock.now()
        self.room = Room(saved["key"], known, most, self._is_rude, now)
        self.room.playing = self.seats if self.waits(SNAFFLE) else ()

    def _hour(self) -> int:
        calendar = self.app.clock.calendar()
        return day_number(*calendar[:3]) * 24 + calendar[3] if calendar else 0

    def _is_rude(self, word: str) -> bool:
        """As it stands, or joined to another word to make one that is not listed."""
        lookup = self.lexicon.lookup
        if not self.app.settings["family"] or lookup(word):
            return bool(self.app.settings["family"] and lookup(word) & OFFENSIVE)
        halves = [(lookup(word[:at]), lookup(word[at:])) for at in range(3, len(word) - 2)]
        return any(one and other and (one | other) & OFFENSIVE for one, other in halves)

    def waits(self, game: str) -> bool:
        """Whether one is unfinished, in any dictionary."""
        return bool(self.app.storage.names(GAME if game == SNAFFLE else ROUND))

    def _words_of(self, game: str) -> str:
        """The dictionary of the one that waits, or else the chosen one."""
        storage = self.app.storage
        if game == SNAFFLE:
            saves = storage.names(GAME)
            return saves[0][len(GAME) :] if saves else self.words
        saved = storage.load(ROUND, {"words": str})
        return str(saved["words"]) if saved else self.words

    def discard(self, game: str) -> None:
        storage = self.app.storage
        for name in storage.names(GAME) + storage.names(LATEST) if game == SNAFFLE else [ROUND]:
            storage.delete(name)

    def save(self) -> None:
        self._unsaved, self._saved_tokens = False, [guest.token for guest in self.room.guests]
        saved = {
            "key": self.room.secret_key, "password": self._password, "hour": self._hour(),
            "guests": [guest.saved() for guest in self.room.guests], "rounds": self.rounds,
            "seats": self.seats, "playing": self._playing,
        }  # fmt: skip
        self.app.storage.save(_SAVE_NAME, saved)

    def _forget(self) -> None:
        self.discard(SNAFFLE)
        self.discard(LATTICE)
        self.app.storage.delete(_SAVE_NAME)

    def open(self) -> None:
        """A game that the power cut short comes back, and waits for its phones."""
        self.app.room = self
        self._leave, self.screens.when_empty = self.screens.when_empty, self._return_to_hall
        self.network.start(self._password)
        self._recall(self.room.guests, False)
        self.save()
        if self._playing and self.waits(self._playing):
            self.screens.soon(self.open_game, self._playing, True)

    def close(self) -> None:
        """Nothing listens after this. The party is kept, but it will open in its hall."""
        self.app.room, self.screens.when_empty = None, self._leave
        if self.server:
            self.server.close()
        self.network.stop()
        if self.room.secret_key:
            self.now_playing("")

    def end(self) -> None:
        for link in self.room.links:
            link.close("ended")
        self._forget()
        self.room.secret_key = ""
        self.close()
        self.screens.close_all()

    def change_key(self) -> None:
        """Those who have a seat keep it."""
        self.room.secret_key = secret(KEY_LENGTH)
        self.codes.pop(self.address, None)
        self.address = self.address and self.address[:-KEY_LENGTH] + self.room.secret_key
        self.save()

    def speak_of(self, package: str) -> None:
        self.say.use(self.say.language, package, ("party",) if package == SNAFFLE else ())

    def now_playing(self, game: str) -> None:
        self._playing = game
        if game:
            self._result, self._own = None, {}
        self.save()

    def _return_to_hall(self) -> None:
        self.screens.soon(self._show_hall)

    def _show_hall(self) -> None:
        from pickpocket.party.screens.hall import Hall

        self.speak_of("party")
        self.now_playing("")
        self.screens.push(Hall(self))

    def open_game(self, game: str, after_cut: bool = False) -> None:
        words = self._words_of(game)
        if words != self.words:
            from pickpocket.party.screens.other_words import OtherWords

            self.screens.push(OtherWords(self, game, words, after_cut))
        elif game == SNAFFLE:
            self.speak_of(SNAFFLE)
            self.screens.soon(PartyLobby(self, after_cut).open)
        elif after_cut:
            self.screens.soon(self.play_round, True)
        else:
            from pickpocket.party.screens.rounds import RoundSetup

            self.screens.push(RoundSetup(self))

    def play_round(self, after_cut: bool = False, fields: "dict[str, Any] | None" = None) -> None:
        from pickpocket.party.screens.buzzer import play_round

        play_round(self, after_cut, fields)

    def finish_round(self, fields: "dict[str, Any]", longest: "list[str]") -> None:
        from pickpocket.party.screens.ranking import finish_round

        finish_round(self, fields, longest)

    def _recall(self, arrivals: "list[Guest]", are_new: bool) -> None:
        """A remembered player has their colour, handicap and record. Others are remembered if
        there is room, so a class never pushes the family out.
        """
        roster = Roster(self.app.storage)
        for guest, profile in self.profiles(roster, arrivals):
            guest.record = profile.games, profile.wins
            if are_new:
                guest.handicap = profile.handicap
                if all(other.colour != profile.colour for other in self.room.guests):
                    guest.colour = profile.colour

    def profiles(self, roster: Roster, among: "list[Guest]") -> "Iterator[tuple[Guest, Profile]]":
        for guest in among:
            for profile in roster.profiles:
                if profile.name == guest.remembered_as():
                    yield guest, profile

    def remember(self, among: "list[Guest]") -> Roster:
        """With them first in it, and not yet saved."""
        roster = Roster(self.app.storage)
        for guest in among:
            name = guest.remembered_as()
            is_new = name and all(profile.name != name for profile in roster.profiles)
            if is_new and len(roster.profiles) < MOST_PLAYERS:
                roster.profiles.append(Profile(name, guest.colour))
        first = []
        for guest, profile in self.profiles(roster, among):
            profile.handicap = guest.handicap
            first += [] if profile in first else [profile]
        roster.profiles = first + [each for each in roster.profiles if each not in first]
        return roster

    def show_result(self, result: "View", own: "dict[int, View]") -> None:
        self._result, self._own = result, own
        self.room.refresh()

    def _stage(self) -> "Any":
        back = self.screens.open[0] if self.screens.open else None
        return back if hasattr(back, "view_for") else None

    def _listen(self) -> None:
        host, port = self.network.address(), self.network.port
        if host and not self.server:
            page, most = self.network.page, self.network.most_connections
            self.server = Server(self.room, page, self.network.listen or host, port, most)
        elif self.server and self.server.error:
            in_use = self.server.error.args[0] in _ADDRESS_IN_USE
            self.trouble = self.say("port_in_use" if in_use else "cannot_listen", host, port)
        elif self.server and self.server.server:
            place = host if port == _WEB_PORT else "%s:%d" % (host, port)
            self.address = "http://%s/#%s" % (place, self.room.secret_key)
        self.app.renderer.redraw()

    def step(self, now: int) -> None:
        app, room, screens = self.app, self.room, self.screens
        if not (self.address or self.trouble):
            self._listen()
        room.mind(now)
        if self.server:
            self.server.step(now)
        room.take_in(now)
        if screens.unsettled:
            return
        if room.changed or screens.front is not self._front:
            self._note_change()
        stage = self._stage()
        if stage:
            stage.attend(now)
        if not screens.unsettled:
            room.show(self._view_for, now)
        if self.server and any(link.outbox for link in room.links):
            self.server.step(now)
        while room.commands:
            screens.soon(self._obey, *room.commands.pop(0))
            app.power.used = now
            if app.power.level != BRIGHT:
                app.power.set_level(BRIGHT)
        if self._unsaved and (not stage or stage.may_save()):
            self.save()

    def _note_change(self) -> None:
        room = self.room
        if room.arrivals:
            self._recall(room.arrivals, True)
            self.app.power.used = self.app.clock.now()
        self._unsaved = self._saved_tokens != [guest.token for guest in room.guests]
        room.arrivals, room.changed, self._front = [], False, self.screens.front
        room.refresh()
        self.app.renderer.redraw()

    def _obey(self, guest: "Guest", message: "list[Any]") -> None:
        stage = self._stage()
        if stage:
            stage.obey(guest, message[0], message[1:])
        elif message[0] == "meaning" and guest.number in self._own:
            word = guests.as_tiles(message[1], self.lexicon)
            is_fit = is_letters(word) and not self.lexicon.lookup(word) & OFFENSIVE
            self._own[guest.number]["meaning"] = (
                word,
                meaning_of(self.lexicon, word) if is_fit else "",
            )
            self.room.refresh(guest)

    def _view_for(self, guest: "Guest") -> "View":
        stage = self._stage()
        if stage:
            view: View = stage.view_for(guest)
        else:
            view = dict(self._result or views.of_hall(self.room.guests))
            view.update(self._own.get(guest.number, {}))
        view["me"] = guest.name, guest.colour, guest.handicap, guest.record, guest.label
        view["token"] = guest.token
        return view
