"""Rewrite the bands of word counts in the deals.txt of the languages named, or of all.

Run it when a bundled dictionary is added or changes much. A language's letter weights are written
once and then kept, because lattice codes depend on them.
"""

import json
import sys
from statistics import quantiles

from pickpocket.lattice.deal import deals_of
from pickpocket.lattice.grid import MAX_SIZE, MIN_SIZE
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.image import open_image
from pickpocket_dict.languages import FOLDER
from pickpocket_host.emulator.unix import micropython

DEALS = 400
LOW, HIGH = 45, 75  # percentiles: about one deal in three is taken
COUNT_WORDS = """
import json
from pickpocket.lattice.deal import scatter
from pickpocket.lexicon.reader import Lexicon
from pickpocket.lexicon.solver import Solver
image, weights, size, deals = json.loads(sys.argv[1])
lexicon, solver = Lexicon(image, bytearray(1 << 21)), Solver()
for seed in range(deals):
    solver.start(lexicon, scatter(weights, size, seed, lexicon.own))
    while solver.step(1 << 28):
        pass
    print(solver.words)
"""


def main() -> None:
    with micropython() as interpreter:
        for language in sys.argv[1:] or LANGUAGES:
            lexicon = open_image(bundled_path(language))
            weights = deals_of(language)[1] or list(lexicon.frequencies)
            bands = []
            for size in range(MIN_SIZE, MAX_SIZE + 1):
                job = json.dumps([lexicon.path, weights, size, DEALS])
                counts = [int(count) for count in interpreter.run(COUNT_WORDS, job).split()]
                cuts = quantiles(counts, n=100)
                bands += [round(cuts[LOW - 1]), round(cuts[HIGH - 1])]
            lines = [lexicon.own, *(" ".join(map(str, row)) for row in (weights, bands)), ""]
            (FOLDER / language / "deals.txt").write_text("\n".join(lines), "utf-8")


if __name__ == "__main__":
    main()
