"""Put the firmware on a board, and talk to a board that has it. docs/flashing.md tells how."""
