"""The Happiness page."""
