"""Pickpocket's firmware. Only the names in docs/python.md are public; the rest is internal."""

VERSION = "0.1.0"
