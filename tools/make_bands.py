"""Rewrite the bands of word counts in firmware/pickpocket/lattice/deals.txt.

Run it when a bundled dictionary is added or changes much. A language's letter weights are written
once and then kept, because lattice codes depend on them.
"""

import json
from pathlib import Path
from statistics import quantiles

from pickpocket.lattice.grid import MAX_SIZE, MIN_SIZE
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.image import open_image
from pickpocket_host.emulator.unix import micropython
from pickpocket_host.packing.firmware import FIRMWARE

TABLE = Path(FIRMWARE, "lattice", "deals.txt")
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
    solver.start(lexicon, scatter(weights, size, seed))
    while solver.step(1 << 28):
        pass
    print(solver.words)
"""


def main() -> None:
    rows = [line.split() for line in TABLE.read_text().splitlines()]
    weights = {row[0]: [int(field) for field in row[1:27]] for row in rows}
    for language in LANGUAGES:
        weights.setdefault(language, list(open_image(bundled_path(language)).frequencies))
    lines = []
    with micropython() as interpreter:
        for language, row in weights.items():
            bands = []
            for size in range(MIN_SIZE, MAX_SIZE + 1):
                job = json.dumps([str(bundled_path(language)), row, size, DEALS])
                counts = [int(count) for count in interpreter.run(COUNT_WORDS, job).split()]
                cuts = quantiles(counts, n=100)
                bands += [round(cuts[LOW - 1]), round(cuts[HIGH - 1])]
            lines.append(" ".join(map(str, [language, *row, *bands])) + "\n")
    TABLE.write_text("".join(lines))


if __name__ == "__main__":
    main()
