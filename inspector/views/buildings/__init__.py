"""The Buildings page."""
