"""Draw the computer's plays from seeded games against a casual player, to be read and judged.

A word that is not an everyday one is printed with a star.
"""

import argparse
import textwrap

from pickpocket.snaffle.skill import ADAPTIVE
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_host.emulator.unix import micropython

LEVELS = {"easy": 1, "fair": 2, "hard": 3, "adaptive": ADAPTIVE}
_PLAY = """
from pickpocket.lexicon.reader import EVERYDAY, Lexicon
from pickpocket.snaffle.rules import Game
from pickpocket.snaffle.store import shuffled_store
from pickpocket.system.chance import Random
from pickpocket.system.roster import FIRST_RATING
from pickpocket_host.emulator.onboard.matches import PEOPLE, play_out

lexicon = Lexicon(sys.argv[1], bytearray(1 << 21))
seeds, count, levels = Random(int(sys.argv[2])), int(sys.argv[3]), list(map(int, sys.argv[4:]))
plays, person = [], PEOPLE["casual"]
while len(plays) < count:
    person.day = seed = seeds.below(1 << 14)
    game, held = Game(("A", "B"), shuffled_store(lexicon, seed)), set()
    computer = game.players[0]
    levels.append(levels.pop(0))
    computer.level, computer.rating = levels[0], FIRST_RATING
    play_out(game, lexicon, seed, {1: person}, lambda: held.update(computer.words))
    plays += sorted(held)
print(" ".join(word + "*" * (not lexicon.lookup(word) & EVERYDAY) for word in plays[:count]))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("--count", type=int, default=200, help="in each language")
    parser.add_argument("--languages", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=["easy", "adaptive", "fair"])
    options = parser.parse_args()
    numbers = [options.seed, options.count, *(LEVELS[name] for name in options.levels)]
    with micropython() as interpreter:
        for language in options.languages:
            plays = interpreter.run(_PLAY, str(bundled_path(language)), *map(str, numbers)).split()
            print(textwrap.fill(f"{language}: {' '.join(sorted(plays))}", 100), end="\n\n")


if __name__ == "__main__":
    main()
