"""Frames a second of each movement on the emulated chip, and how soon its answer can be read."""

from contextlib import closing

from evening import OTHER, Player
from reference import row

from pickpocket_host.boards.loading import REFERENCE, load_board

# The key is handed straight in, so the time to the first whole picture lacks the scanner's wait.
_WATCH = """
from pickpocket.boot import running
from pickpocket.system.keys import Key
app = running[0]
motion, now = app.motion, app.clock.now
motion.enabled = ENABLED
began = now()
app.input.stray.lift()
for down in (True, False):
    app.input.take(Key(CODE, CODE, now(), down))
app.step()
while app.renderer.refresh():
    pass
print(now() - began)
while not motion.running and app.step():
    pass
while app.renderer.refresh():
    pass
began, frames, shown = now(), 0, 0
while motion.running:
    if not app.step():
        app.nap()
    part = motion.part(motion.running)
    frames, shown = frames + (part != shown), part
print(frames * 1000 // max(1, now() - began))
"""


def watch(player: Player, name: str, code: str) -> None:
    player.chip.settle()
    player.chip.run(1600)
    still, moving = (
        player.chip.look(f"ENABLED, CODE = {enabled}, {code!r}" + _WATCH).split()
        for enabled in (False, True)
    )
    row(name, moving[1], moving[0], still[0])
    player.press(OTHER, code)


def main() -> None:
    player = Player(load_board(REFERENCE))
    row("", "frames/s", "ms to read", "motion off")
    with closing(player.chip):
        player.open_game("snaffle")
        player.press(OTHER, "4", "ENTER", *(key for name in "ABCD" for key in (name, "ENTER")))
        player.press(OTHER, "ENTER", *"AAAAAAA", "1", *"CRUST", "ENTER", "Y", *"A" * 10)
        watch(player, "A tile turns over", "A")
        player.press(OTHER, "0", *"RUSTIC")
        watch(player, "A word is snatched", "ENTER")
        watch(player, "Scores count", "Y")
        player.press(OTHER, "END")
        watch(player, "A winner is cheered", "Y")
        player.press(OTHER, "N")
        player.open_game("lattice")
        player.choose("build")
        player.press(OTHER, *"PLANETSIRDEMOAC", "ENTER", *"PLANE")
        watch(player, "A word scores", "ENTER")
        player.press(OTHER, "PAUSE", "END", "ENTER", "L")
        watch(player, "A path is traced", "DOWN")


if __name__ == "__main__":
    main()
