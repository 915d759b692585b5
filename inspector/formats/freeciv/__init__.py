"""Freeciv rulesets: reading them, editing them in place, and exporting their tables."""
