"""A board in software: the chips that the firmware's own drivers talk to."""
