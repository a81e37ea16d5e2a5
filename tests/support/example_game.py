"""The firmware with the manual's example added as docs/games.md says, and a game of it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from pickpocket_host.packing.firmware import FIRMWARE

EXAMPLE = Path(__file__).parents[2] / "docs" / "example" / "chain"
# In French menus, which the game has no texts for.
SCRIPT = """
press ENTER UP UP ENTER DOWN RIGHT RIGHT BREAK UP
expect Start each word where the last one ended.
press ENTER HELP
expect a rare word earns five more
press BREAK
type xyzzy
press ENTER
expect It must start with D
type dot
press ENTER
type tiger
press ENTER
type rqq
press ENTER
expect Pas dans le dictionnaire
type retie
press ENTER
type etui
press ENTER
type ice
screenshot chain.png
press ENTER
expect You scored 30. The best is 30.
press ENTER
expect Snaffle
"""


def play_example(folder, runtime):
    """Plays it through the command line, and returns the screenshot of its last move."""
    if not (folder / "pickpocket").exists():
        shutil.copytree(FIRMWARE.parent, folder, dirs_exist_ok=True)
        shutil.copytree(EXAMPLE, folder / "pickpocket" / "chain")
        games = folder / "pickpocket" / "games.py"
        games.write_text(games.read_text().replace('"lattice")', '"lattice", "chain")'))
        (folder / "chain.keys").write_text(SCRIPT)
    command = [sys.executable, "-m", "pickpocket_host", "play", "--runtime", runtime, "--seed", "5"]
    command += ["--script", "chain.keys", "--data", runtime]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert (folder / runtime / "chain-best-en.sav").read_text().endswith("\n30")
    return (folder / "chain.png").read_bytes()
