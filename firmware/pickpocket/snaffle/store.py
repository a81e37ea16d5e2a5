"""The store of letters that a game is drawn from."""

from pickpocket.system.chance import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lexicon.reader import Lexicon

SIZE = 105
SHORT_SIZE = 53


def shuffled_store(lexicon: "Lexicon", seed: int, size: int = SIZE) -> str:
    """`size` letters in proportion to the language's frequencies, by Sainte-Laguë's method.

    A full English store has each letter at least once: strict proportion would drop J, Q, X and Z.
    """
    shares = lexicon.frequencies
    counts = [int(lexicon.language == "en" and size == SIZE)] * 26
    for _ in range(size - sum(counts)):
        best = 0
        for letter in range(26):
            if shares[letter] * (2 * counts[best] + 1) > shares[best] * (2 * counts[letter] + 1):
                best = letter
        counts[best] += 1
    letters = [chr(65 + letter) for letter in range(26) for _ in range(counts[letter])]
    Random(seed).shuffle(letters)
    return "".join(letters)
