"""What Lattice shows, and what its keys do."""
