"""How often each computer level beats simulated people, over seeded games on real MicroPython.

Every play is checked against the rules, the dictionary and the root referee.
"""

import argparse

from reference import row

from pickpocket.snaffle.skill import ADAPTIVE, LADDER
from pickpocket_dict.bundles import bundled_path
from pickpocket_host.emulator.onboard.matches import PEOPLE
from pickpocket_host.emulator.unix import micropython

_PLAY = """
from pickpocket_host.emulator.onboard.matches import wins
print(wins(sys.argv[1], int(sys.argv[2]), sys.argv[3], list(range(int(sys.argv[4])))))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", nargs="?", default="en")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--near", action="store_true", help="stop at a level that wins over half")
    options = parser.parse_args()
    image, games = str(bundled_path(options.language)), options.games
    row(f"The computer's wins in {games} games", *PEOPLE)
    with micropython() as interpreter:

        def share(level: int, person: str) -> int:
            won = int(interpreter.run(_PLAY, image, str(level), person, str(games)))
            return round(100 * won / int(games))

        row("The level that adapts", *(f"{share(ADAPTIVE, person)}%" for person in PEOPLE))
        beaten = set()
        for rung, level in enumerate(LADDER, 1):
            shares = {person: share(level, person) for person in PEOPLE if person not in beaten}
            row(
                f"Level {rung} of {len(LADDER)}",
                *(f"{shares[p]}%" if p in shares else "" for p in PEOPLE),
            )
            beaten |= {person for person in shares if options.near and shares[person] > 50}


if __name__ == "__main__":
    main()
