"""Snaffle at a party: the usual table, which also takes the phones' commands."""

from pickpocket.party import table_view
from pickpocket.party.guests import as_tiles
from pickpocket.party.racing import PhoneMatch
from pickpocket.snaffle.match import ASKED_IF_VALID, CHOOSING, DREW, JUDGING, OPEN, TYPING
from pickpocket.snaffle.race import NOBODY
from pickpocket.snaffle.screens.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.party.guests import Guest
    from pickpocket.party.screens.lobby import PartyLobby
    from pickpocket.party.views import Text, View
    from pickpocket.snaffle.rules import Game
    from pickpocket.system.keys import Key


def _tapped(text: str) -> "list[tuple[int, str]]":
    pairs = [each.partition(":") for each in text.split()]
    return [(int(seat), word) for seat, _, word in pairs if seat in ("0", "1", "2", "3")]


class PartyTable(Table):
    match: PhoneMatch
    waits_for_phones = False  # whether its pause ends by itself when they are back

    def __init__(self, lobby: "PartyLobby", game: "Game", news: str) -> None:
        self._room, self._labels = lobby.evening.room, lobby.labels(game)
        super().__init__(lobby, game, news)
        self._told: Text | None = ("snaffle.undone",) if news == "undone" else None
        self._verdict: dict[str, Any] | None = None
        self.keeps_awake = True

    def _begin(self, now: int) -> PhoneMatch:
        """A phone's seat has no PICK key."""
        self._keys = ["" if label else key for label, key in zip(self._labels, self._keys)]
        lobby = self.lobby
        return PhoneMatch(
            self._room, self._labels, self.game, lobby.lexicon, lobby.house_words, self.app.random,
            now, lobby.finder,
        )  # fmt: skip

    def _open_table(self, news: str) -> None:
        if any(self._labels) and news == self.say("how_to_claim"):
            news = self.say("how_by_phone")
        super()._open_table(news)
        turn = self.game.turn()
        if turn >= 0 and self._labels[turn] and not self.game.rules.auto:
            self._prompt = self.say("turn", self.name(turn))

    def _claim_title(self) -> str:
        title, doubt = super()._claim_title(), self.view.rival != NOBODY and self.match.doubt()
        return self.say("give_or_take", title, doubt) if doubt and self.view.margin else title

    def _is_paused(self) -> bool:
        return self.screens.listener is not self

    def uncovered(self) -> None:
        self.waits_for_phones = False
        super().uncovered()

    def hear(self, key: "Key") -> bool:
        self._room.refresh()
        return super().hear(key)

    def key(self, key: "Key") -> None:
        """A vote can be paused. During a phone's claim, the table can only call it off."""
        if self.view.stage == JUDGING and key.code in ("BREAK", "PAUSE"):
            self.pause()
        elif self.view.stage != TYPING or not self._labels[self.view.seat]:
            super().key(key)
        elif key.code == "BREAK":
            self.match.give_up(self.app.clock.now())
            self.follow()

    def tick(self, now: int) -> bool:
        before = self.view.text, self.view.seconds_left, self.match.coming
        changed = super().tick(now)
        if before != (self.view.text, self.view.seconds_left, self.match.coming):
            self._room.refresh()
        return changed

    def _picked(self, seat: int) -> None:
        super()._picked(seat)
        if self._labels[seat]:
            self.hints = ("BREAK call_off",)

    def follow(self) -> None:
        for news in self.match.news:
            self._room.refresh()
            self._told = table_view.told(self.match, news) or (
                None if news.kind == DREW else self._told
            )
        is_asked = any(news.kind == ASKED_IF_VALID for news in self.match.news)
        super().follow()
        if is_asked:
            self.screens.soon(self._tell_verdict)

    def _tell_verdict(self) -> None:
        match = self.match
        if self.view.stage != JUDGING:
            return
        question = self.say("any_challenge") if self.view.ruling else self.lines[0][0]
        if match.challenger != NOBODY:
            question = self.say("challenges", self.name(match.challenger))
        else:
            self._verdict = table_view.verdict(match, self.lobby.meaning(self.view.claims[0].word))
        self.lines[0] = (question,) + self.lines[0][1:]

    def may_save(self) -> bool:
        """A write would blind the keys, and hold up the phones, in a race."""
        return self._is_paused() or self.view.stage == JUDGING

    def attend(self, now: int) -> None:
        """A phone that has gone holds nothing up. With everybody gone, the game waits."""
        match, view = self.match, self.view
        if self._is_paused():
            is_back = not any(match.is_gone(seat) for seat in range(len(self._labels)))
            if self.waits_for_phones and is_back and len(self.screens.open) == 2:
                self.screens.pop()
        elif view.stage in (TYPING, CHOOSING) and match.is_gone(view.seat):
            match.give_up(now)
            self.follow()
        elif view.stage == OPEN and self.screens.front is self and not match.people():
            self.pause()
            self.waits_for_phones = True

    def _seat_of(self, guest: "Guest") -> int:
        return self._labels.index(guest.label) if guest.label in self._labels else NOBODY

    def view_for(self, guest: "Guest") -> "View":
        shown = table_view.of_table(self.match, self._seat_of(guest), self._is_paused())
        if not self._is_paused():
            shown["news"] = self._told
            shown["verdict"] = self._verdict if self.view.stage == JUDGING else None
        return shown

    def obey(self, guest: "Guest", command: str, values: "list[Any]") -> None:
        """Within a job. Somebody who only watches is not heard."""
        match, seat, now = self.match, self._seat_of(guest), self.app.clock.now()
        if seat == NOBODY or self._is_paused() or self.game.is_over():
            return
        if command in ("pick", "draw") and self.view.stage == OPEN:
            self.screens.pop_to(self)
        if command == "pick":
            match.touch(seat, values[0], values[1], now)
        elif command == "draw":
            match.draw_for(seat, values[0])
        elif command == "type":
            match.write(seat, as_tiles(values[0], self.lobby.lexicon))
        elif command == "claim":
            match.claim(seat, as_tiles(values[0], self.lobby.lexicon), _tapped(values[1]), now)
        elif command == "choose" and self.view.stage == CHOOSING and self.view.seat == seat:
            self.screens.pop_to(self)
            if values[0] < len(self.view.claims):
                match.choose(seat, values[0], now)
            else:
                match.resume(now)
        elif command == "vote":
            match.vote(seat, values[0], values[1], now)
        elif command == "finish":
            match.finish(seat, now)
        self._room.refresh()
        self.app.renderer.redraw()
        self.follow()
