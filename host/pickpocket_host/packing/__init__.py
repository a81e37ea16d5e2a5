"""Firmware source in, device modules out. modules.py has the steps in their order."""
