"""What the table shows during a party."""
