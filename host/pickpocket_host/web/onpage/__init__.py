"""What runs in the page beside the firmware, on MicroPython: the browser's drivers."""
