"""Civs, cities, units and tiles: everything around one city's happiness."""
