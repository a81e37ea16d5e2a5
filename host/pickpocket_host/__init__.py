"""Command line, simulator and emulated chips. Only the names in docs/python.md are public."""
