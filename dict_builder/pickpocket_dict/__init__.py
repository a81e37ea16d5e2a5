"""Word lists in, dictionary images out. Only the names in docs/python.md are public."""
