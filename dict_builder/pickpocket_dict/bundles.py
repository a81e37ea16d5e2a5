"""The dictionaries that come with Pickpocket."""

from pathlib import Path

from pickpocket.errors import PickpocketError

LANGUAGES = ("en", "fr", "nl", "de")
FOLDER = Path(__file__).with_name("bundled")


def bundled_path(language: str) -> Path:
    """The image of a bundled language."""
    if language not in LANGUAGES:
        raise PickpocketError(
            f"no dictionary is bundled for {language!r}: choose from {', '.join(LANGUAGES)}, "
            "or make one with `pickpocket dict build`"
        )
    return FOLDER / f"{language}.ppd"
