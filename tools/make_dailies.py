"""Write the daily.txt of each bundled language that has none: a fair deal for every day.

A file is written once and then kept, because every device must have the same lattice for a date.
"""

import json

from pickpocket.lattice.daily import FIRST_PICK, SIZE
from pickpocket.lattice.deal import deals_of
from pickpocket.lattice.grid import MIN_SIZE
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.languages import FOLDER
from pickpocket_host.emulator.unix import micropython

MARGIN = 8  # this part of the band is left at each end, for the words of later editions
PICK = """
import json
from pickpocket.lattice.daily import FAIR_DAYS, SIZE, candidate
from pickpocket.lattice.deal import scatter
from pickpocket.lexicon.reader import EVERYDAY, Lexicon
from pickpocket.lexicon.solver import PLAIN, Solver
image, weights, low, high = json.loads(sys.argv[1])
lexicon, solver = Lexicon(image, bytearray(1 << 21)), Solver()
for day in range(FAIR_DAYS):
    for pick in range(60):
        seed = int(candidate(lexicon.language, day, pick), 36)
        solver.start(lexicon, scatter(weights, SIZE, seed, lexicon.own))
        while solver.step(1 << 28):
            pass
        if low <= solver.count(PLAIN | EVERYDAY) and solver.words <= high:
            break
    else:
        sys.exit("no fair deal for day %d" % day)
    print(pick)
"""


def main() -> None:
    with micropython() as interpreter:
        for language in LANGUAGES:
            path = FOLDER / language / "daily.txt"
            if not path.exists():
                _, weights, bands = deals_of(language)
                low, high = bands[2 * (SIZE - MIN_SIZE) :][:2]
                margin = (high - low) // MARGIN
                job = [str(bundled_path(language)), weights, low + margin, high - margin]
                picks = interpreter.run(PICK, json.dumps(job)).split()
                path.write_bytes(bytes(FIRST_PICK + int(pick) for pick in picks) + b"\n")


if __name__ == "__main__":
    main()
