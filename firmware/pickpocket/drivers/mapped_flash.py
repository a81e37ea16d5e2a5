def locate(path: str) -> None:
    return None
