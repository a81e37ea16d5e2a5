"""Scripts that are sent to a board's REPL. They are never stored there."""
