"""What Snaffle shows, and what its keys do."""
