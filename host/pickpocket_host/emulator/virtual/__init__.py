"""A board with no hardware: real MicroPython and littlefs behind a pseudo-terminal."""
