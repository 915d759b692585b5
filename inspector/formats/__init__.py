"""Bytes to engine values and back."""
