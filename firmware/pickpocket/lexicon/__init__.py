"""The dictionary on the device: its reader, and the searches that walk it."""
