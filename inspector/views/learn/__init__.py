"""Lessons on the live window, and the presentation mode."""
