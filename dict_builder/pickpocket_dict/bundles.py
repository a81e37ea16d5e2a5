"""The dictionaries that come with Pickpocket."""

from contextlib import closing
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket_dict import languages

LANGUAGES = languages.bundled()
FOLDER = Path(__file__).with_name("bundled")


def bundled_path(language: str) -> Path:
    """The image of a bundled language."""
    if language not in LANGUAGES:
        raise PickpocketError(
            f"no dictionary is bundled for {language!r}: choose from {', '.join(LANGUAGES)}, "
            "or make one with `pickpocket dict build`"
        )
    return FOLDER / f"{language}.ppd"


def cut_image(path: Path, length: int) -> bytes:
    """The image at `path` without its words of more than `length` letters.

    Marks and letter frequencies stay as they are, so a seed deals the same letters from both.
    """
    from pickpocket_dict import image, pack  # every command imports this module; few need these

    with closing(image.open_image(path)) as lexicon:
        if lexicon.longest <= length:
            return path.read_bytes()
        words = {word: marks for word, marks in image.entries(lexicon) if len(word) <= length}
    if not words:
        raise PickpocketError(f"{path}: has no words of {length} letters or fewer")
    return pack.pack(
        words,
        language=lexicon.language,
        own=lexicon.own,
        frequencies=lexicon.frequencies,
        complete_to=length,
    )
