"""City properties, and what the Caveman2Cosmos AI thinks a building that changes them is worth."""
