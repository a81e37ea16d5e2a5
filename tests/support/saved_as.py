"""The ways in which editors save the same text."""

SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "blank-lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "no-last-newline": lambda text: text.rstrip().encode(),
}
