"""Civilization II saves and rules."""
