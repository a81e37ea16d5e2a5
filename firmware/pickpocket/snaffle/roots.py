"""Whether a stolen word keeps its root."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lexicon.reader import Lexicon

_ENDINGS = ("S", "ES", "ED", "ING")


def judge(old: str, new: str, lexicon: "Lexicon") -> "tuple[bool, str, str]":
    for stem in (old, old + old[-1], old[:-1] if old[-1] == "E" else old):
        if new.startswith(stem) and new[len(stem) :] in _ENDINGS:
            return True, "ending", "-" + new[len(stem) :]
    if new[2:] == old and new[:2] in ("UN", "RE"):
        return True, "prefix", new[:2] + "-"
    return False, "lookalike" if old in new else "rearranged", ""


def same_root(old: str, new: str) -> bool:
    stems = (old, old + old[-1], old[:-1] if old[-1] == "E" else old)
    return any(new == stem + ending for stem in stems for ending in _ENDINGS)
