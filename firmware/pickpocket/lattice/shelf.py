"""A very long game's words, kept in flash by a board that is short of heap."""

import json

from pickpocket.lattice.rules import Words
from pickpocket.lattice.saving import SHELF, trim_reports
from pickpocket.lexicon.library import EDITION
from pickpocket.system.storage import SUFFIX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import IO, Any

    from pickpocket.lattice.rules import Round
    from pickpocket.system.storage import Storage


class _Chunks:
    """In the place of a list of them, of which only the last stay in memory, to be added to.

    `places` are where each of the others starts in the file, and where they end.
    """

    def __init__(self, file: "IO[bytes]", places: "list[int]", last: "list[str]") -> None:
        self._file = file
        self._places = places
        self._last = last
        self.append = last.append

    def __len__(self) -> int:
        return len(self._places) - 1 + len(self._last)

    def __getitem__(self, at: int) -> str:
        if not 0 <= at < len(self._places) - 1:
            return self._last[at if at < 0 else at + 1 - len(self._places)]
        self._file.seek(self._places[at])
        return self._file.read(self._places[at + 1] - self._places[at]).decode()

    def __setitem__(self, at: int, chunk: str) -> None:
        self._last[at] = chunk

    def __iter__(self) -> "Iterator[str]":
        for at in range(len(self)):
            yield self[at]

    def clear(self) -> None:
        self._file.close()


def _text(game: "Round") -> "Iterator[str]":
    """Its JSON, in pieces."""
    fields = game.saved()
    lists = fields.pop("lists")
    yield json.dumps(fields)[:-1] + ', "lists": ['
    for seat, chunks in enumerate(lists):
        yield ", [" if seat else "["
        for at, chunk in enumerate(chunks):
            yield (", " if at else "") + json.dumps(chunk)
        yield "]"
    yield "]}"


def _shelve(storage: "Storage", game: "Round", chunks: "Callable[[], Iterator[str]]") -> bool:
    """`chunks` gives those of all the lists, as many as each has now."""
    if not storage.save_text(SHELF, chunks):
        return False
    file = storage.files.open(SHELF + SUFFIX)
    places, source = [len(file.readline(40))], chunks()
    shelves: list[Any] = []
    for words in game.lists:
        last: list[str] = []
        for _ in words.chunks:
            last = [next(source)]
            places.append(places[-1] + len(last[0].encode()))
        shelves.append(_Chunks(file, places[:-1] or [0], last))
        places = places[-1:]
    for _ in source:  # to its end, at which it may close a file
        pass
    game.release()
    game.lists[:] = [Words(shelf) for shelf in shelves]
    game.text = lambda: _text(game)
    return True


def shelve(storage: "Storage", game: "Round") -> None:
    """They stay in memory if they cannot be written."""
    if not game.text:
        _shelve(storage, game, lambda: (chunk for words in game.lists for chunk in words.chunks))
        trim_reports(storage)


def shelve_report(storage: "Storage", name: str, game: "Round", pieces_of: "Any") -> bool:
    """Straight from its save, of which `game` has all but the words. `pieces_of` is loading.py's,
    which need not stay in memory.
    """

    def chunks() -> "Iterator[str]":
        with storage.files.open(name + SUFFIX) as file:
            for _, run in pieces_of(file):
                if run:
                    chunk = json.loads(run)
                    yield chunk if game.edition == EDITION else game.marked_again(chunk)

    return _shelve(storage, game, chunks)


def _starting_with(letter: str, lists: "list[Words]") -> Words:
    """Only to ask what is in it. Splitting every chunk would make too much litter."""
    page, starts = Words([]), [marks + letter for marks in "01357"]
    for words in lists:
        for chunk in words.chunks:
            for start in starts:
                at = -1
                while (at := chunk.find(start, at + 1)) >= 0:
                    word = chunk[at + 1 : chunk.find(" ", at)]
                    if words is lists[0] or word not in page:
                        page.add(word, 1)
    return page


def found_in(game: "Round") -> Words:
    """As `Round.found`, but a party's lists are compared a letter at a time."""
    for letter in set(game.grid.letters + "U") if game.party else ():
        game.compare([_starting_with(letter, [words]) for words in game.lists], letter)
    return _ByLetter(game.found(), game.lists)


class _ByLetter(Words):
    """It holds the shelved words of one first letter at a time: a search asks from A to Z."""

    def __init__(self, found: Words, lists: "list[Words]") -> None:
        self._found = found
        self._lists = lists
        self._letter = ""
        self.count, self.points = found.count, found.points
        self.everyday, self.offensive = found.everyday, found.offensive

    def items(self) -> "Iterator[tuple[str, int]]":
        return self._found.items()

    def __contains__(self, word: str) -> bool:
        if word[0] != self._letter:
            self._letter, self._page = word[0], self._found  # the last page makes room
            self._page = _starting_with(word[0], self._lists)
        return word in self._page
