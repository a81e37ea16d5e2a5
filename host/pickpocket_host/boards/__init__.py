"""Board files: loading and checking them, their processors, and their wiring."""
