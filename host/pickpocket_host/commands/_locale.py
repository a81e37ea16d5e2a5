"""The language of this computer's user."""

import os
import re

from pickpocket.ui.texts import DEFAULT_LANGUAGE
from pickpocket_dict.bundles import LANGUAGES

_VARIABLES = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"  # as gettext ranks them


def _from_the_system() -> list[str]:
    """SDL asks macOS and Windows. Elsewhere it knows less than `_VARIABLES` tell."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame.system

    return [locale["language"] for locale in pygame.system.get_pref_locales()]


def computers_language() -> str:
    """The first that the user prefers and we have, or else English."""
    named = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    locales = named.split(":") if named else _from_the_system()
    codes = (re.split("[^a-z]", locale.lower())[0] for locale in locales)
    return next((code for code in codes if code in LANGUAGES), DEFAULT_LANGUAGE)
