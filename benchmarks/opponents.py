"""How often each computer level beats simulated people, over seeded games on real MicroPython.

Every play is checked against the rules, the dictionary and the root referee.
"""

import argparse

from reference import row

from pickpocket.snaffle.skill import ADAPTIVE, LADDER
from pickpocket_dict.bundles import bundled_path
from pickpocket_host.emulator.onboard.matches import PEOPLE
from pickpocket_host.emulator.unix import micropython

NEAREST = {"weak": 1, "casual": 5, "strong": 8}  # the fixed level that suits each, from 1 to 9
_PLAY = """
from pickpocket_host.emulator.onboard.matches import wins
print(wins(sys.argv[1], int(sys.argv[2]), sys.argv[3], list(range(int(sys.argv[4])))))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", nargs="?", default="en")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--all", action="store_true", help="every level, which takes an hour")
    options = parser.parse_args()
    image, games = str(bundled_path(options.language)), int(options.games)
    row(f"The computer's wins in {games} games", *PEOPLE)
    with micropython() as interpreter:

        def share(level: int, person: str) -> str:
            won = int(interpreter.run(_PLAY, image, str(level), person, str(games)))
            return f"{won / games:.1%}"

        row("The level that adapts", *(share(ADAPTIVE, person) for person in PEOPLE))
        for rung, level in enumerate(LADDER, 1):
            asked = [person for person in PEOPLE if options.all or NEAREST[person] == rung]
            if asked:
                cells = (share(level, person) if person in asked else "" for person in PEOPLE)
                row(f"Level {rung} of {len(LADDER)}", *cells)


if __name__ == "__main__":
    main()
