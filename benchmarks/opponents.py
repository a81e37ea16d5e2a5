"""How often each computer level beats the one below it, over seeded games on real MicroPython.

Every play is checked against the rules, the dictionary and the root referee.
"""

import sys

from pickpocket_dict.bundles import bundled_path
from pickpocket_host.emulator.unix import micropython

GAMES = 200
_PLAY = """
from pickpocket_host.emulator.onboard.matches import wins
print(wins(sys.argv[1], int(sys.argv[2]), list(range(int(sys.argv[3])))))
"""


def main() -> None:
    with micropython() as interpreter:
        for language in sys.argv[1:] or ["en"]:
            for level in (2, 3):
                won = interpreter.run(_PLAY, str(bundled_path(language)), str(level), str(GAMES))
                print(
                    f"{language}: level {level} won {int(won)} of {GAMES} against level {level - 1}"
                )


if __name__ == "__main__":
    main()
