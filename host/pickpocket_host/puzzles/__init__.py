"""Lattices on paper: hiding words in them, and printing the sheets."""
