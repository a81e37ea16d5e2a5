"""The screens as a finger or a TV needs them. Only a page loads this."""
