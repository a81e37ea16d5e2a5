"""The browser as one more board: a static site that runs the firmware on WebAssembly."""
