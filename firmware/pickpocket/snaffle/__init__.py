"""Snaffle: its rules, which do no I/O, and its screens."""
