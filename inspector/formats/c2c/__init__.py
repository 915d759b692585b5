"""The property and building XML of the Civilization IV mod Caveman2Cosmos."""
