"""The numbers that a world is made with, and its exports."""
