"""Ways to play the emulated handheld: a window, or a script of keys."""
