"""Scripts that the host runs on real MicroPython, beside the firmware. They are never flashed."""
