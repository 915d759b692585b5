"""The state of the Buildings page."""
