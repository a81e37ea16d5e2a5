"""The way between the screens of a party's game of Snaffle."""

from pickpocket.party import GAME, LATEST, SNAFFLE, views
from pickpocket.snaffle.screens.lobby import Lobby
from pickpocket.system.roster import free_colour

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.party.screens.evening import Evening
    from pickpocket.snaffle.rules import Game, Player


class PartyLobby(Lobby):
    """Its game has saves of its own, so one that waits in the main menu is left alone."""

    _meant = "", ""  # the last word that was looked up, and its meaning

    def __init__(self, evening: "Evening", after_cut: bool) -> None:
        super().__init__(evening.app, evening.lexicon)
        self.evening = evening
        self._after_cut = after_cut
        self.saved.name, self.saved.latest = GAME + evening.words, LATEST + evening.words

    def meaning(self, word: str) -> str:
        """The table and the phones both ask, and again after a challenge."""
        if word != self._meant[0]:
            self._meant = word, super().meaning(word)
        return self._meant[1]

    def _show_set_up(self, players: "list[Player]") -> None:
        from pickpocket.party.screens.seating import Seating

        seating = Seating(self)
        self.screens.push(seating)
        if players:
            seating.rematch(players)

    def begin(self, players: "list[Player]") -> None:
        from pickpocket.snaffle.screens.seats import new_game

        evening = self.evening
        evening.remember([g for g in evening.room.guests if g.label in evening.seats]).save()
        evening.save()
        self.play(new_game(self, players), "how_to_claim")

    def labels(self, game: "Game") -> "list[str]":
        return (self.evening.seats + [""] * len(game.players))[: len(game.players)]

    def play(self, game: "Game", news: str) -> None:
        labels = self.labels(game)
        guests = [self.evening.room.find(label) for label in labels]
        for player, label, guest in zip(game.players, labels, guests):
            player.known_as = ((guest and guest.remembered_as()) or "?") if label else ""
        taken: list[int] = []
        for on_a_phone in (True, False):
            for player, guest in zip(game.players, guests):
                if bool(guest) == on_a_phone:
                    player.colour = free_colour((guest or player).colour, taken)
                    taken.append(player.colour)
        super().play(game, news)

    def _show_table(self, game: "Game", news: str) -> None:
        from pickpocket.party.screens.table import PartyTable

        self.evening.room.playing = self.evening.seats
        self.evening.now_playing(SNAFFLE)
        table = PartyTable(self, game, news or "how_to_claim")
        table.waits_for_phones, self._after_cut = self._after_cut, False
        self._open_table(table, news)

    def show_winner(self, game: "Game") -> None:
        names = {}
        for player, label in zip(game.players, self.labels(game)):
            guest = self.evening.room.find(label)
            names[player] = guest.name if guest else player.initials
        winners = [names[player] for player in game.winners()]
        title = "snaffle.tie" if winners[1:] else "snaffle.won", " & ".join(winners)
        ranked = sorted(game.players, key=lambda player: (-player.score(), player.initials))
        ranks: list[views.Rank] = [(names[p], p.colour, p.score(), None) for p in ranked]
        self.evening.show_result(views.of_result(title, ranks), {})
        super().show_winner(game)
