"""Rebuild the bundled dictionaries from packages: `python -m pickpocket_dict.recipes`."""
