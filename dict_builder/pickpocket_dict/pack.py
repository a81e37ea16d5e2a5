"""Words in, a dictionary image out. docs/dictionary-format.md is the specification."""

import re
import struct
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import methodcaller

from pickpocket.errors import PickpocketError
from pickpocket.lexicon import ppd, reader
from pickpocket.lexicon.alphabet import ALPHABET, OWN_LETTERS
from pickpocket.lexicon.reader import EVERYDAY, LISTED, MAX_LETTERS, MAX_WORDS, OFFENSIVE
from pickpocket.system.keys import SHARED_KEYS
from pickpocket_dict import automaton, encoding, tails

_LANGUAGE = re.compile(r"[!-~]{1,8}")
_STORED_MARKS = {0: ppd.PLAIN_MARK, EVERYDAY: ppd.EVERYDAY_MARK, OFFENSIVE: ppd.OFFENSIVE_MARK}
_STORED_MARKS[EVERYDAY | OFFENSIVE] = ppd.OFFENSIVE_MARK


def check_own_letters(own: str) -> None:
    if strangers := [letter for letter in own if letter not in OWN_LETTERS]:
        raise PickpocketError(
            f"there is no tile for {strangers[0]}: beyond A to Z there are {', '.join(OWN_LETTERS)}"
        )
    for letter, other in SHARED_KEYS.items():
        if letter in own and other in own:
            raise PickpocketError(f"{other} and {letter} share a key: choose one of them")
    if len(own) > reader.MAX_OWN_LETTERS or len(set(own)) < len(own):
        raise PickpocketError(
            f"a dictionary has up to {reader.MAX_OWN_LETTERS} different letters of its own, "
            f"not {own}"
        )


def _own_frequencies(words: Mapping[str, int], alphabet: str) -> list[int]:
    """Parts per 10,000, adding up exactly; a letter that occurs at all gets at least 1."""
    text = "".join(words)
    counts = Counter({letter: text.count(letter) for letter in alphabet})
    parts = {
        letter: max(round(count * 10_000 / (len(text) or 1)), min(count, 1))
        for letter, count in counts.items()
    }
    parts[counts.most_common(1)[0][0]] += 10_000 - sum(parts.values())
    return list(parts.values())


def pack(
    words: Mapping[str, int],
    *,
    language: str,
    own: str = "",
    frequencies: Sequence[int] | None = None,
    complete_to: int = 0,
    progress: Callable[[int, int], None] | None = None,
) -> bytes:
    """The image of `words`, which maps words in capitals to 0, EVERYDAY or OFFENSIVE.

    `own` are its letters beyond A to Z.
    `frequencies` are those of A to Z and `own` in parts per 10,000; by default they are counted.
    `complete_to` is the length at which the list was cut, if it was.
    `progress` is called now and then with the work done and the work in all.
    """
    if not 0 < len(words) <= MAX_WORDS:
        raise PickpocketError(f"a dictionary holds 1 to {MAX_WORDS:,} words, not {len(words):,}")
    if not _LANGUAGE.fullmatch(language):
        raise PickpocketError(f"a language code is 1 to 8 plain characters, not {language!r}")
    check_own_letters(own)
    alphabet = ALPHABET + own
    if frequencies is None:
        frequencies = _own_frequencies(words, alphabet)
    count = len(alphabet)
    if len(frequencies) != count or min(frequencies) < 0 or not 0 < max(frequencies) <= 10_000:
        raise PickpocketError(f"letter frequencies are {count} numbers, in parts per 10,000")
    longest = max(map(len, words))
    if complete_to and complete_to < longest:
        raise PickpocketError(f"a list cut at {complete_to} letters has a word of {longest}")

    report = progress or (lambda done, total: None)
    total = len(words) * (1 + encoding.PASSES)
    stages_done = iter(range(2 * len(words), total + 1, len(words)))

    def checked() -> Iterator[tuple[bytes, int]]:
        well_formed = re.compile(f"[{alphabet}]{{1,{MAX_LETTERS}}}")
        codes = {ord(letter): reader.AFTER_Z + index for index, letter in enumerate(own)}
        spell = methodcaller("translate", codes) if own else str
        for done, word in enumerate(sorted(words, key=spell)):
            if not done % 10_000:
                report(done, total)
            if not well_formed.fullmatch(word):
                letters = " and ".join(filter(None, ["A to Z", own]))
                raise PickpocketError(f"{word!r} is not 1 to {MAX_LETTERS} letters from {letters}")
            if (mark := _STORED_MARKS.get(words[word] & ~LISTED)) is None:
                raise PickpocketError(f"{word} has the unknown mark {words[word]}")
            yield spell(word).encode(), mark

    nodes = tails.share(automaton.build(checked()))
    encoded = encoding.encode(nodes, lambda: report(next(stages_done), total))
    numbers = [*frequencies[: len(ALPHABET)], *encoded.heads, *encoded.bases, *encoded.popular]
    rest = struct.pack(f"<{len(numbers)}H", *numbers)
    if own:
        shares = [*frequencies[len(ALPHABET) :]] + [0] * (reader.MAX_OWN_LETTERS - len(own))
        rest += struct.pack(reader.OWN_FIELDS, own.encode(), *shares)
    rest += encoded.body

    def image(checksum: int) -> bytes:
        size = struct.calcsize(reader.HEADER) + len(rest)
        about = len(words), language.encode(), longest, min(complete_to, MAX_LETTERS)
        shape = len(encoded.heads) >> ppd.TABLE_SHIFT, len(encoded.popular)
        fields = reader.MAGIC, reader.VERSION if own else 1, checksum, size, *about, *shape
        return struct.pack(reader.HEADER, *fields) + rest

    return image(zlib.crc32(image(0)[reader.CHECKED_FROM :]))
