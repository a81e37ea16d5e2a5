"""Facts of a board's panel and keyboard, for its checks and for its twins."""

from typing import Any

# Columns and rows of each controller's memory, before MADCTL swaps them.
MEMORY = {"ili9341": (240, 320), "st7789": (240, 320), "st7796": (320, 480)}


def key_names(config: dict[str, Any]) -> list[str]:
    """All that a finger can press."""
    names = [name for row in config["keys"] for name in row.split() if name != "NONE"]
    return names + [f"PICK{seat + 1}" for seat in range(len(config.get("buttons", ())))]
