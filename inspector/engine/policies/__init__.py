"""Freeciv's multipliers, effects and requirements, and the tools of their designer."""
