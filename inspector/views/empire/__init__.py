"""The Empire page."""
