"""The store of letters that a game is drawn from."""

from pickpocket.lexicon.alphabet import narrow, widen
from pickpocket.system.assets import language_file
from pickpocket.system.chance import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.lexicon.reader import Lexicon

SIZE = 105
SHORT_SIZE = 53


def shuffled_store(lexicon: "Lexicon", seed: int, size: int = SIZE) -> str:
    """`size` letters in proportion to the language's frequencies, by Sainte-Laguë's method.

    A full store has a language's own letters at least once, and any that its store.txt names:
    strict proportion would drop J, Q, X and Z in English.
    """
    sure = lexicon.own + language_file(lexicon.language, "store.txt").decode()
    least = [int(size == SIZE and letter in sure) for letter in lexicon.alphabet]
    counts = _apportion(lexicon.frequencies, size, least)
    letters = bytearray()
    for letter, count in zip(lexicon.alphabet, counts):
        letters.extend(narrow(letter) * count)
    Random(seed).shuffle(letters)
    return widen(letters)


def _apportion(shares: "Sequence[int]", size: int, least: "list[int]") -> "list[int]":
    """Rounding the shares of a smaller store gives what the method would have reached by then."""
    total = sum(shares)
    counts = [0] * len(shares)
    for smaller in range(size, -1, -1):
        for letter in range(len(shares)):
            rounded = (2 * smaller * shares[letter] + total - 1) // (2 * total)
            counts[letter] = max(least[letter], rounded)
        if sum(counts) <= size:
            break
    for _ in range(size - sum(counts)):
        best = 0
        for letter in range(len(shares)):
            if shares[letter] * (2 * counts[best] + 1) > shares[best] * (2 * counts[letter] + 1):
                best = letter
        counts[best] += 1
    return counts
