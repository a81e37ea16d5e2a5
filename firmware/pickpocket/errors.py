"""The base of every error that is the input's fault rather than the program's."""


class PickpocketError(Exception):
    """Its message is one line, fit to show to a user, and names the cause."""
