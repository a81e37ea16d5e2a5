"""Whether a stolen word keeps its root, judged by regular endings."""

_ENDINGS = ("S", "ES", "ED", "ING")


def same_root(old: str, new: str) -> bool:
    stems = (old, old + old[-1], old[:-1] if old[-1] == "E" else old)
    return any(new == stem + ending for stem in stems for ending in _ENDINGS)
