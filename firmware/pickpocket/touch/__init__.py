"""The screens as a finger needs them, at any size. Only a page loads this."""
