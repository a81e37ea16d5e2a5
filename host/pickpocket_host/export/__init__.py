"""Scores and reports, from a folder of saves to text, a printable page or CSV."""
