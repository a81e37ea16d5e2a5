"""The games, in the menu's order. Each is a package whose __init__.py declares it."""

GAMES = ("snaffle", "lattice")
