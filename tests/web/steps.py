"""Ways through the games that several of the browser's tests take."""

from pickpocket.lattice.screens.menu import LatticeMenu

LETTERS = "STREAEDLP"


def open_lattice(tab):
    """From the welcome screen, once the first dictionary has come."""
    tab.wait_until_kept().press("ENTER", "DOWN", "ENTER")


def build_lattice(tab):
    """From Lattice's menu into a 3x3 of LETTERS."""
    tab.press(*["DOWN"] * LatticeMenu.names.index("build"), "ENTER", "LEFT", "LEFT")
    tab.press(*LETTERS, "ENTER")


def lattice_in_progress(tab):
    """Returns the word that has been found."""
    open_lattice(tab)
    build_lattice(tab)
    tab.press(*"DEALER", "ENTER")
    assert "DEALER +3" in tab.text()
    return "DEALER"


def resume_lattice(tab):
    """On a later visit. Returns what typing the same word again leads to."""
    assert tab.wait_until_kept().screen() == "Paused"
    tab.press("ENTER", *"DEALER", "ENTER")
    assert "already" in tab.text()
    return tab.text()


def finish_lattice(tab):
    tab.press("BREAK", "END")
    tab.run(3000)
    assert tab.screen() == "Result"
