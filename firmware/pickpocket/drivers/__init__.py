"""Panels, keyboards and the other hardware."""
