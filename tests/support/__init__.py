"""What the tests share: ways of playing, rigs and sample files."""
