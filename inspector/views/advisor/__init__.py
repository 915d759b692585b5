"""The dock of what-ifs and remedies for the selected city."""
