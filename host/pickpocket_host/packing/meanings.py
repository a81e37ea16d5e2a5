"""As many of a dictionary's definitions as fit: all of them, or a part."""

from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache, partial

from pickpocket import VERSION
from pickpocket.lexicon.reader import EVERYDAY, MAX_LETTERS
from pickpocket_dict import definitions
from pickpocket_dict.image import entries, open_image
from pickpocket_host.files import sha256
from pickpocket_host.packing.fitting import Dictionary, Say, remembered
from pickpocket_host.packing.reserve import blocks


@dataclass(frozen=True)
class Part:
    which: str
    data: bytes  # empty if none of the dictionary's words is defined

    @property
    def whole(self) -> bool:
        return self.which == _ALL.which


@dataclass(frozen=True)
class _Choice:
    which: str
    everyday: int  # the longest everyday words that it defines
    others: int
    least_share: float = 0  # of the whole, so that a part which cannot fit is not made


_ALL = _Choice("all", MAX_LETTERS, MAX_LETTERS)
_EVERYDAY = _Choice("those for everyday words", MAX_LETTERS, 0)
_CHOICES = (  # from the largest
    _Choice("those for everyday words and words of up to 8 letters", MAX_LETTERS, 8, 0.66),
    _Choice("those for everyday words and words of up to 7 letters", MAX_LETTERS, 7, 0.55),
    _Choice("those for everyday words and words of up to 5 letters", MAX_LETTERS, 5, 0.35),
    _EVERYDAY,
    _Choice("those for everyday words of up to 9 letters", 9, 0),
    _Choice("those for everyday words of up to 7 letters", 7, 0),
    _Choice("those for words of up to 5 letters", 5, 5),
    _Choice("those for everyday words of up to 5 letters", 5, 0),
)


@lru_cache(maxsize=1)
def _opened(dictionary: Dictionary, say: Say) -> tuple[definitions.Definitions, dict[str, int]]:
    say("Choosing the definitions that fit, which takes a few seconds the first time...")
    assert dictionary.meanings
    with closing(open_image(dictionary.path)) as lexicon:
        return definitions.read(dictionary.meanings), dict(entries(lexicon))


def _make(dictionary: Dictionary, choice: _Choice, say: Say) -> bytes:
    source, words = _opened(dictionary, say)
    wanted = (
        word
        for word, marks in words.items()
        if len(word) <= (choice.everyday if marks & EVERYDAY else choice.others)
    )
    kept = source.part(wanted, words)
    return kept.pack() if kept.entries else b""


def largest_part(
    dictionary: Dictionary, room: int, say: Say, plenty: int | None = None
) -> Part | None:
    """Within `room` blocks. With `plenty`, only everyday words', unless all fit in that many."""
    everyday = plenty is not None
    if not dictionary.meanings or room <= 0:
        return None
    whole = dictionary.meanings.read_bytes()
    key = f"{sha256(whole + dictionary.cuts[dictionary.longest])[:24]}-{VERSION}"

    def made(choice: _Choice) -> bytes:
        name = f"{key}-{choice.everyday}-{choice.others}.defs"
        return remembered(name, partial(_make, dictionary, choice, say))

    if dictionary.has_own_meanings:
        definitions.read(dictionary.meanings)  # which finds any damage
    elif dictionary.own:  # it needs only its share of the bundled ones
        whole = made(_ALL)
    if blocks(len(whole)) <= (room if plenty is None else plenty):
        return Part(_ALL.which, whole)
    for choice in _CHOICES[_CHOICES.index(_EVERYDAY) if everyday else 0 :]:
        if blocks(int(choice.least_share * len(whole))) <= room:
            data = made(choice)
            if data and blocks(len(data)) <= room:
                return Part(choice.which, data)
            if choice is _EVERYDAY and not data and 2 * blocks(len(whole)) <= room:
                return Part(_ALL.which, whole)  # it marks no word as an everyday one
    return None
