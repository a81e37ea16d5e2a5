"""The image that a user would flash, on an RP2040 emulated instruction by instruction."""
