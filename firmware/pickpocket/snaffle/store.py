"""The store of letters that a game is drawn from."""

from pickpocket.system.chance import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.lexicon.reader import Lexicon

SIZE = 105
SHORT_SIZE = 53
_A = ord("A")


def shuffled_store(lexicon: "Lexicon", seed: int, size: int = SIZE) -> str:
    """`size` letters in proportion to the language's frequencies, by Sainte-Laguë's method.

    A full English store has each letter at least once: strict proportion would drop J, Q, X and Z.
    """
    counts = _apportion(lexicon.frequencies, size, int(lexicon.language == "en" and size == SIZE))
    letters = bytearray()
    for letter, count in enumerate(counts):
        letters.extend(bytes((_A + letter,)) * count)
    Random(seed).shuffle(letters)
    return letters.decode()


def _apportion(shares: "Sequence[int]", size: int, least: int) -> "list[int]":
    """Rounding the shares of a smaller store gives what the method would have reached by then."""
    total = sum(shares)
    counts = [0] * len(shares)
    for smaller in range(size, -1, -1):
        for letter in range(len(shares)):
            counts[letter] = max(least, (2 * smaller * shares[letter] + total - 1) // (2 * total))
        if sum(counts) <= size:
            break
    for _ in range(size - sum(counts)):
        best = 0
        for letter in range(len(shares)):
            if shares[letter] * (2 * counts[best] + 1) > shares[best] * (2 * counts[letter] + 1):
                best = letter
        counts[best] += 1
    return counts
